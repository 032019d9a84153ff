import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Point } from '#core/geometry/point';

export type SplitName = 'train' | 'validation' | 'test';

/** A real photo with the model-labelled skeleton of each plant in it. */
export interface RealPhoto {
  name: string;
  file: string;
  part: SplitName;
  plants: Point[][][];
}

interface Entry {
  split: 'train' | 'test';
  stems?: Point[][];
  plants?: { stems: Point[][] }[];
}

/** Every so many photos of a `train` folder are kept out of training, for choosing thresholds and costs. */
const VALIDATION_EVERY = { soybean: 5, 'soybean-frames': 9 };

export function readRealPhotos(dataFolder: string, set: keyof typeof VALIDATION_EVERY): RealPhoto[] {
  const entries = JSON.parse(readFileSync(join(dataFolder, set, 'skeletons.json'), 'utf8')) as Record<string, Entry>;
  let trainSeen = 0;
  return Object.entries(entries).map(([name, { split, stems, plants }]) => ({
    name,
    file: join(dataFolder, set, split, `${name}.jpg`),
    part: split === 'train' && trainSeen++ % VALIDATION_EVERY[set] === 2 ? 'validation' : split,
    plants: stems ? [stems] : (plants ?? []).map((plant) => plant.stems),
  }));
}

/** Of the training photos that have pod boxes and no skeleton, these are kept out of training. A name ends in a number. */
export const isHeldOutForPods = (name: string): boolean => Number(name.slice(1)) % 6 === 0;
