import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Detection } from '#core/detection';
import { readLabelFile } from '#core/formats/read-labels';
import { taskClassOf } from '#core/tasks/definitions';
import { naturally } from '../src/main/engine/files/find-files';
import type { SplitName } from './real-photos';

export interface LabelledPhoto {
  file: string;
  truth: Detection[];
}

/** The folders of real photos that each shipped box detector learns from. */
export const SOURCES: Record<string, string[]> = {
  tassel: ['tassel'],
  tray: ['tray'],
  field: ['field', 'field-soy'],
  strawberry: ['strawberry', 'strawberry-web'],
};

/** The last of each so many photos of a `train` folder is kept out of training, for choosing thresholds. */
const VALIDATION_EVERY = 5;
/** Frames of a video overlap, so whole videos are kept out. */
const VALIDATION_VIDEOS = ['v110', 'v189'];

function labelsBeside(file: string): Detection[] {
  const [path] = ['xml', 'json'].map((extension) => file.replace(/jpg$/, extension)).filter(existsSync);
  const { shapes } = readLabelFile(readFileSync(path, 'utf8')).photos[0];
  return shapes.map((shape) => ({ ...shape, label: taskClassOf('field', shape.label) }));
}

export function labelledPhotos(dataFolder: string, source: string, part: SplitName): LabelledPhoto[] {
  const folder = join(dataFolder, source, part === 'test' ? 'test' : 'train');
  const isValidation = (name: string, index: number): boolean =>
    source === 'field-soy' ? VALIDATION_VIDEOS.includes(name.split('_')[0]) : (index + 1) % VALIDATION_EVERY === 0;
  return readdirSync(folder)
    .filter((name) => name.endsWith('.jpg'))
    .sort(naturally)
    .filter((name, index) => part === 'test' || isValidation(name, index) === (part === 'validation'))
    .map((name) => ({ file: join(folder, name), truth: labelsBeside(join(folder, name)) }));
}
