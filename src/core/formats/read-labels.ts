import { MOST_LABELS } from '../annotation/annotation';
import { Problem } from '../problem';
import { readCoco } from './coco';
import { readCvat } from './cvat';
import { isDotaRow, readDota } from './dota';
import { objectOf, parseJson } from './json';
import type { LabelFile, Surroundings } from './label-file';
import { readLabelme } from './labelme';
import { LIMITS, refuseMarksOver, refuseOver } from './limits';
import { rowsOf } from './rows';
import { readAnnotation } from './voc';
import { parseXml } from './xml';
import { isYoloRow, readYolo } from './yolo';

function readXml(text: string): LabelFile | undefined {
  refuseMarksOver(MOST_LABELS, '<object>', text, 'labelShapes');
  refuseMarksOver(LIMITS.shapesInFile, ' label="', text, 'labelShapes');
  const root = parseXml(text);
  return root.name === 'annotation' ? readAnnotation(root) : root.name === 'annotations' ? readCvat(root) : undefined;
}

function readJson(text: string): LabelFile | undefined {
  refuseMarksOver(MOST_LABELS, '"points"', text, 'labelShapes');
  refuseMarksOver(LIMITS.shapesInFile, '"image_id"', text, 'labelShapes');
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
  if (/^\s*\{/.test(start)) return /"(shapes|imagePath|images|annotations|categories|licenses)"/.test(start);
  const first = rowsOf(start.slice(0, 4096)).next().value;
  return first !== undefined && (isDotaRow(first) || isYoloRow(first));
}

/** Reads a label file of any format, which it knows by the content. An empty one is YOLO's "nothing here". */
export function readLabelFile(text: string, surroundings: Surroundings = {}): LabelFile {
  const start = /\S/.exec(text)?.[0];
  const file = start === '<' ? readXml(text) : start === '{' ? readJson(text) : readRows(text, surroundings);
  if (!file) throw new Problem('labelFormat');
  for (const { shapes } of file.photos) refuseOver(MOST_LABELS, shapes.length, 'labelShapes');
  return file;
}
