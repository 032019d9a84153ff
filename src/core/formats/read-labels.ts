import { Problem } from '../problem';
import { MOST_LABELS } from '../review/review';
import { readCoco } from './coco';
import { readCvat } from './cvat';
import { isDotaRow, readDota } from './dota';
import { objectOf, parseJson } from './json';
import type { LabelFile, Surroundings } from './label-file';
import { readLabelme } from './labelme';
import { LIMITS, refuseMoreThan } from './limits';
import { rowsOf } from './rows';
import { readAnnotation } from './voc';
import { parseXml } from './xml';
import { isYoloRow, readYolo } from './yolo';

function readXml(text: string): LabelFile | undefined {
  refuseMoreThan(MOST_LABELS, '<object>', text);
  refuseMoreThan(LIMITS.shapesInFile, ' label="', text);
  const root = parseXml(text);
  return root.name === 'annotation' ? readAnnotation(root) : root.name === 'annotations' ? readCvat(root) : undefined;
}

function readJson(text: string): LabelFile | undefined {
  refuseMoreThan(MOST_LABELS, '"points"', text);
  refuseMoreThan(LIMITS.shapesInFile, '"image_id"', text);
  const file = objectOf(parseJson(text));
  if (Array.isArray(file.shapes)) return readLabelme(file);
  return Array.isArray(file.images) && Array.isArray(file.annotations) ? readCoco(file) : undefined;
}

function readRows(text: string, surroundings: Surroundings): LabelFile | undefined {
  const first = rowsOf(text).next().value;
  if (first && isDotaRow(first)) return readDota([...rowsOf(text)]);
  return !first || isYoloRow(first) ? readYolo([...rowsOf(text)], surroundings) : undefined;
}

/** Only files of rows may name their classes by number. */
export const needsClassList = (text: string): boolean => /^\s*[#\d]/.test(text);

/** Whether a file that starts so may hold labels. Only reading all of it tells for sure. */
export function startsLikeLabels(start: string): boolean {
  if (/^\s*</.test(start)) return /<(annotations?[\s>/]|!ENTITY|!DOCTYPE annotation)/.test(start);
  if (/^\s*\{/.test(start)) return true;
  const first = rowsOf(start).next().value;
  return first !== undefined && (isDotaRow(first) || isYoloRow(first));
}

/** Reads a label file of any format, which it knows by the content. An empty one is YOLO's "nothing here". */
export function readLabelFile(text: string, surroundings: Surroundings = {}): LabelFile {
  const start = /\S/.exec(text)?.[0];
  const file = start === '<' ? readXml(text) : start === '{' ? readJson(text) : readRows(text, surroundings);
  if (!file) throw new Problem('labelFormat');
  if (file.photos.some(({ shapes }) => shapes.length > MOST_LABELS))
    throw new Problem('labelShapes', { limit: MOST_LABELS });
  return file;
}
