import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Detection } from '#core/detection';
import { readLabelFile } from '#core/formats/read-labels';
import { naturally } from '../src/main/engine/files/find-files';
import type { SplitName } from './real-photos';

export interface LabelledPhoto {
  file: string;
  truth: Detection[];
}

/** The last of each so many photos of a `train` folder is kept out of training, for choosing thresholds. */
const VALIDATION_EVERY = 5;

function labelsBeside(file: string): Detection[] {
  const [path] = ['xml', 'json'].map((extension) => file.replace(/jpg$/, extension)).filter(existsSync);
  return readLabelFile(readFileSync(path, 'utf8')).photos[0].shapes;
}

export function labelledPhotos(dataFolder: string, task: string, part: SplitName): LabelledPhoto[] {
  const folder = join(dataFolder, task, part === 'test' ? 'test' : 'train');
  return readdirSync(folder)
    .filter((name) => name.endsWith('.jpg'))
    .sort(naturally)
    .filter((_, index) => part === 'test' || ((index + 1) % VALIDATION_EVERY === 0) === (part === 'validation'))
    .map((name) => ({ file: join(folder, name), truth: labelsBeside(join(folder, name)) }));
}
