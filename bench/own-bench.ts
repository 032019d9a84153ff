import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { POD, type Detection } from '#core/detection';
import { writeRoLabelImg } from '#core/formats/rolabelimg';
import { toRadians } from '#core/geometry/point';
import { round } from '#core/numbers';
import type { Random } from '#core/random';
import type { PhotoReport } from '#core/reports/photo-report';
import { comparisonOf, scoreNodes } from '#core/scoring/mistakes';
import { drawBenchPhoto } from '../src/main/engine/synthetic/bench-photo';
import { fillEllipse, type Brush } from '../src/main/engine/synthetic/brushes';
import { css, vary } from '../src/main/engine/synthetic/colour';
import type { PlantTruth } from '../src/main/engine/synthetic/scene';
import { inScratch, internode, measured } from '../test/support/command-line';
import { drawnPhotos } from './drawn-photos';
import { shapesOf } from './soybean-figures';

export interface OwnBenchOptions {
  python?: string;
  minutes: number;
  part: 'test' | 'validation';
}

const [REVIEWED, OTHERS] = [20, 40];
const FIRST_SEED = { reviewed: 300_000, validation: 310_000, test: 320_000 };

/** A greenhouse's staging: galvanised wire mesh, welded at each crossing, over a dark floor. */
export function paintMesh(brush: Brush, random: Random, pxPerCm: number): void {
  const { width, height } = brush.canvas;
  brush.fillStyle = css(vary(random, [52, 48, 44], 0.15));
  brush.fillRect(0, 0, width, height);
  brush.save();
  brush.translate(width / 2 + random.between(0, 200), height / 2 + random.between(0, 200));
  brush.rotate(toRadians(random.normal(0, 4)));
  const [wire, pitch] = [0.3 * pxPerCm, 5 * pxPerCm];
  const metal = vary(random, [150, 140, 120], 0.1);
  brush.fillStyle = css(metal);
  for (let along = -width; along < width; along += pitch) {
    brush.fillRect(along - wire / 2, -width, wire, 2 * width);
    brush.fillRect(-width, along - wire / 2, 2 * width, wire);
  }
  for (let x = -width; x < width; x += pitch)
    for (let y = -width; y < width; y += pitch)
      fillEllipse(brush, [x, y], wire, wire, 0, css(metal, random.between(0.7, 1.1)));
  brush.restore();
}

const labelsOf = ({ stems, pods }: PlantTruth): Detection[] => [
  ...shapesOf(stems),
  ...pods.map((pod) => ({ label: POD, ...pod })),
];

export async function drawOnMesh(
  folder: string,
  firstSeed: number,
  count: number,
): Promise<{ file: string; truth: PlantTruth }[]> {
  mkdirSync(folder);
  const photos = [];
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const { jpeg, truth } = await drawBenchPhoto(seed, { paintBench: paintMesh });
    const labels = { name: `${seed}.jpg`, size: { width: 2736, height: 1824 }, shapes: labelsOf(truth) };
    writeFileSync(join(folder, labels.name), jpeg);
    writeFileSync(join(folder, `${seed}.xml`), writeRoLabelImg(labels, [], {}));
    photos.push({ file: join(folder, labels.name), truth });
  }
  return photos;
}

function nodeFigures(photos: { file: string; truth: PlantTruth }[], ...options: string[]): Record<string, number> {
  const reports: PhotoReport[] = measured(...photos.map(({ file }) => file), ...options);
  const { right, missed, wrong, f1 } = scoreNodes(
    photos.map(({ truth }, index) => comparisonOf(reports[index].detections, labelsOf(truth), [truth])),
  );
  return { nodes: right + missed, missed, false: wrong, errors: missed + wrong, nodeF1: round(f1 ?? 0, 3) };
}

/** What a lab does: imports its reviewed photos, trains, and measures other plants on the same bench. */
export async function ownBench({ python, minutes, part }: OwnBenchOptions): Promise<object> {
  if (python === undefined) {
    console.log('Training is not tried: name a Python with PyTorch with --python.');
    return {};
  }
  return inScratch(async (folder) => {
    const [project, reviewed] = [join(folder, 'project'), join(folder, 'reviewed')];
    await drawOnMesh(reviewed, FIRST_SEED.reviewed, REVIEWED);
    const others = await drawOnMesh(join(folder, 'others'), FIRST_SEED[part], OTHERS);
    const onCloth = await drawnPhotos(part, OTHERS);
    internode('import', project, reviewed);
    process.env.INTERNODE_PYTHON = python;
    const began = performance.now();
    const { file, training } = JSON.parse(internode('train', project, '--minutes', String(minutes))) as {
      file: string;
      training: { steps: number };
    };
    const commandSeconds = Math.round((performance.now() - began) / 1000);
    const figures = {
      'mesh, shipped': nodeFigures(others),
      'mesh, trained': nodeFigures(others, '--model', file),
      'cloth, shipped': nodeFigures(onCloth),
      'cloth, trained': nodeFigures(onCloth, '--model', file),
    };
    console.log(
      `Nodes in ${OTHERS} other drawn photos, after ${training.steps} steps on ${REVIEWED} reviewed ones (${commandSeconds} s in all)`,
    );
    console.table(figures);
    return { ...figures, steps: training.steps, commandSeconds };
  });
}
