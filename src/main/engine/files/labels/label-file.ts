import { existsSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import type { Detection } from '#core/detection';
import { placeLabels, type OrientedSize } from '#core/formats/place';
import { needsClassList, readLabelFile } from '#core/formats/read-labels';
import { knownName } from '#core/formats/shapes';
import { Problem } from '#core/problem';
import { taskOf } from '#core/tasks/definitions';
import { baseName } from '../find-files';
import { classListFor } from './class-lists';
import { readLabelFileText } from './label-text';

const ENDINGS = ['.xml', '.XML', '.json', '.JSON', '.txt', '.TXT'];
const PHOTO_FOLDER = /^(images|JPEGImages)$/i;
const LABEL_FOLDERS = ['labels', 'labelTxt', 'Annotations', 'annotations'];

/** The label file beside a photo, or at the same place under `labels` as the photo has under `images`. */
export function labelFileOf(photoPath: string): string | undefined {
  const steps = dirname(photoPath).split(sep);
  const at = steps.findLastIndex((step) => PHOTO_FOLDER.test(step));
  const folders = [steps, ...(at < 0 ? [] : LABEL_FOLDERS.map((folder) => steps.with(at, folder)))];
  const names = [baseName(photoPath), basename(photoPath)].flatMap((baseName) =>
    ENDINGS.map((ending) => baseName + ending),
  );
  const paths = folders.flatMap((folder) => names.map((name) => join(folder.join(sep) + sep, name)));
  return paths.find((path) => existsSync(path));
}

/**
 * One photo's labels from a file of any format, in the pixels of the upright photo. At least one must be of the given
 * classes, unless there are none.
 */
export async function readLabels(
  path: string,
  photo: OrientedSize,
  classNames: readonly string[] = Object.keys(taskOf('soybean').classes),
): Promise<Detection[]> {
  const text = await readLabelFileText(path);
  const list = needsClassList(text) ? await classListFor(dirname(path)) : undefined;
  const { photos } = readLabelFile(text, { ...list, size: photo });
  if (photos.length !== 1) throw new Problem('labelManyPhotos', { count: photos.length });
  const shapes = placeLabels(photos[0], photo).shapes.map((shape) => ({
    ...shape,
    label: knownName(shape.label, classNames),
  }));
  const names = [...new Set(shapes.map(({ label }) => label))];
  if (names.length > 0 && classNames.length > 0 && !names.some((name) => classNames.includes(name)))
    throw new Problem('labelClasses', { names: names.slice(0, 5).join(', '), classes: classNames.join(', ') });
  return shapes;
}
