// Lets the teacher give the real training photos the skeletons or the pods that they lack. These are model-labelled.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { groups } from 'd3-array';
import sharp from 'sharp';
import { POD } from '#core/detection';
import type { Point } from '#core/geometry/point';
import { scoreSkeleton } from '#core/scoring/skeleton-score';
import { viewOf, type Sample } from '../src/main/engine/use-cases/training/drawn-samples';
import { inScratch, measured } from '../test/support/command-line';

/** Between a photo's skeleton and that of its mirror image. */
const LEAST_NODE_F1 = 0.8;
/** At this score the teacher's pod counts had no bias on the validation photos. */
const LEAST_POD_SCORE = 0.38;

/** A skeleton is kept only where the mirrored photo gives much the same. */
async function addSkeletons(samples: Sample[], teacher: string): Promise<void> {
  const reports = await inScratch(async (scratch) => {
    const pairs = samples.map(({ file }) => [file, join(scratch, `mirrored-${basename(file)}`)]);
    for (const [file, mirrored] of pairs) await sharp(file).flop().jpeg({ quality: 95 }).toFile(mirrored);
    return measured(...pairs.flat(), '--model', teacher);
  });
  for (const [at, sample] of samples.entries()) {
    const [{ plants, width }, mirrored] = reports.slice(2 * at, 2 * at + 2);
    if (plants.length !== 1 || mirrored.plants.length !== 1) continue;
    const { stems } = plants[0];
    const again = mirrored.plants[0].stems.map((stem) => stem.map(([x, y]): Point => [width - x, y]));
    const { nodeF1, branchCountError } = scoreSkeleton(again, stems);
    if (nodeF1 >= LEAST_NODE_F1 && branchCountError === 0)
      Object.assign(sample, { source: 'real-self', view: viewOf(stems), plants: [stems] });
  }
}

/** A photo in which the teacher missed a plant would teach that this has no pods. */
function addPods(samples: Sample[], teacher: string): void {
  const byFile = groups(samples, ({ file }) => file);
  for (const [index, { plants, detections }] of measured(
    ...byFile.map(([file]) => file),
    '--model',
    teacher,
  ).entries()) {
    const pods = detections.filter(({ label, score = 1 }) => label === POD && score >= LEAST_POD_SCORE);
    for (const sample of byFile[index][1]) if (plants.length === sample.plants?.length) sample.pods = pods;
  }
}

/** Rewrites a training set's index, once. */
export async function selfLabel(folder: string, teacher: string): Promise<void> {
  const index = join(folder, 'index.jsonl');
  const samples = readFileSync(index, 'utf8')
    .split('\n')
    .map((line) => JSON.parse(line) as Sample);
  const real = samples.filter(({ source }) => source.startsWith('real'));
  if (real.length === 0 || real.some(({ source }) => source === 'real-self')) return;
  addPods(
    real.filter(({ pods }) => !pods),
    teacher,
  );
  await addSkeletons(
    real.filter(({ plants }) => !plants),
    teacher,
  );
  writeFileSync(index, samples.map((sample) => JSON.stringify(sample)).join('\n'));
}
