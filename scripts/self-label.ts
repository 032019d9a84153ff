// Gives skeletons to the real training photos that have only pod boxes. They are model-labelled, by the model in training.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import sharp from 'sharp';
import type { Point } from '#core/geometry/point';
import { scoreSkeleton } from '#core/scoring/skeleton-score';
import { inScratch, measured } from '../bench/command-line';
import { viewOf, type Sample } from '../src/main/engine/use-cases/training/drawn-samples';

/** Between a photo's skeleton and that of its mirror image. */
const LEAST_NODE_F1 = 0.8;

/** Rewrites a training set's index. A skeleton is kept only where the mirrored photo gives much the same. */
export async function selfLabel(folder: string, model: string): Promise<void> {
  const index = join(folder, 'index.jsonl');
  const samples = readFileSync(index, 'utf8')
    .split('\n')
    .map((line) => JSON.parse(line) as Sample);
  if (samples.some(({ source }) => source === 'real-self')) return;
  const unlabelled = samples.filter(({ source }) => source === 'real-pods');
  if (unlabelled.length === 0) return;
  const reports = await inScratch(async (scratch) => {
    const pairs = unlabelled.map(({ file }) => [file, join(scratch, `mirrored-${basename(file)}`)]);
    for (const [file, mirrored] of pairs) await sharp(file).flop().jpeg({ quality: 95 }).toFile(mirrored);
    return measured(...pairs.flat(), '--model', model);
  });
  for (const [at, sample] of unlabelled.entries()) {
    const [{ plants, width }, mirrored] = reports.slice(2 * at, 2 * at + 2);
    if (plants.length !== 1 || mirrored.plants.length !== 1) continue;
    const { stems } = plants[0];
    const again = mirrored.plants[0].stems.map((stem) => stem.map(([x, y]): Point => [width - x, y]));
    const { nodeF1, branchCountError } = scoreSkeleton(again, stems);
    if (nodeF1 >= LEAST_NODE_F1 && branchCountError === 0)
      Object.assign(sample, { source: 'real-self', view: viewOf(stems), plants: [stems] });
  }
  writeFileSync(index, samples.map((sample) => JSON.stringify(sample)).join('\n'));
}
