// Writes the folder that the trainer learns from: drawn scenes, and an index of them and of the real photos.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { PhotoLabels } from '#core/formats/label-file';
import { readLabelFile } from '#core/formats/read-labels';
import { isHeldOutForPods, readRealPhotos } from '../bench/real-photos';
import { drawSamples, viewOf, type Sample } from '../src/main/engine/use-cases/training/drawn-samples';

/** For the shipped models. */
export const DRAWN_SCENES = 5000;
const [WIDE_SHARE, BACKDROP_SHARE] = [0.3, 0.15];

function realSamples(dataFolder: string): Sample[] {
  const podFolder = join(dataFolder, 'soybean-pods', 'train');
  const podLabels = new Map<string, PhotoLabels>();
  for (const file of readdirSync(podFolder).filter((name) => name.endsWith('.xml'))) {
    podLabels.set(file.slice(0, -4), readLabelFile(readFileSync(join(podFolder, file), 'utf8')).photos[0]);
  }
  const samples: Sample[] = [];
  for (const { name, file, part, plants } of [
    ...readRealPhotos(dataFolder, 'soybean'),
    ...readRealPhotos(dataFolder, 'soybean-frames'),
  ]) {
    const pods = podLabels.get(name)?.shapes ?? null;
    podLabels.delete(name);
    if (part === 'train')
      samples.push(...plants.map((stems): Sample => ({ file, source: 'real', view: viewOf(stems), plants, pods })));
  }
  for (const [name, { size, shapes }] of podLabels) {
    if (!size || isHeldOutForPods(name)) continue;
    // These photos are upright crops of one plant, its roots in the lowest quarter.
    const view = {
      cx: size.width / 2,
      cy: size.height * 0.42,
      w: size.height * 0.7,
      h: size.width * 0.4,
      angleDeg: -90,
    };
    samples.push({ file: join(podFolder, `${name}.jpg`), source: 'real-pods', view, plants: null, pods: shapes });
  }
  return samples;
}

export async function writeTrainingSet(folder: string, scenes: number, dataFolder?: string): Promise<void> {
  const index = join(folder, 'index.jsonl');
  if (existsSync(index)) return;
  mkdirSync(folder, { recursive: true });
  console.error(`Drawing ${scenes} scenes`);
  const samples = [
    ...(dataFolder ? realSamples(resolve(dataFolder)) : []),
    ...(await drawSamples(folder, 'close', scenes)),
    ...(await drawSamples(folder, 'wide', Math.ceil(scenes * WIDE_SHARE))),
    ...(await drawSamples(folder, 'backdrop', Math.ceil(scenes * BACKDROP_SHARE))),
  ];
  const rounded = (_: string, value: unknown): unknown =>
    typeof value === 'number' ? Math.round(value * 100) / 100 : value;
  writeFileSync(index, samples.map((sample) => JSON.stringify(sample, rounded)).join('\n'));
}
