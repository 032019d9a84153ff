import { readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Detection } from '../../../core/detection';
import { parseRoLabelImg } from '../../../core/formats/rolabelimg';
import { uprightBox } from '../../../core/geometry/orientation';
import { outcomeOf, Problem } from '../../../core/problem';
import { isBuiltIn } from '../../../core/review/classes';
import { stemOf } from './find-files';
import type { PhotoFile } from './photo-file';

const MOST_MEGABYTES = 20;

/** The roLabelImg or VOC file beside a photo. */
export async function labelFileOf(photoPath: string): Promise<string | undefined> {
  for (const extension of ['.xml', '.XML']) {
    const path = join(dirname(photoPath), stemOf(photoPath) + extension);
    if ('value' in (await outcomeOf(() => stat(path)))) return path;
  }
  return undefined;
}

/** People type `Point` and `POD` too. */
const knownName = (label: string): string => (isBuiltIn(label.toLowerCase()) ? label.toLowerCase() : label);

/** The file's labels, in the pixels of the upright photo. */
export async function readLabels(path: string, photo: PhotoFile): Promise<Detection[]> {
  if ((await stat(path)).size > MOST_MEGABYTES * 1e6) throw new Problem('fileTooLarge', { limit: MOST_MEGABYTES });
  const { size, ignoresOrientation, shapes } = parseRoLabelImg(new TextDecoder().decode(await readFile(path)));
  const stored = photo.orientation > 4 ? { width: photo.height, height: photo.width } : photo;
  const [fitsUpright, fitsStored] = [photo, stored].map(
    ({ width, height }) => !size || (size.width === width && size.height === height),
  );
  if (size && !fitsUpright && !fitsStored) {
    throw new Problem('labelSize', {
      labelled: `${size.width}×${size.height}`,
      actual: `${photo.width}×${photo.height}`,
    });
  }
  if (shapes.length > 0 && !shapes.some(({ label }) => isBuiltIn(knownName(label)))) {
    throw new Problem('labelClasses', { names: [...new Set(shapes.map(({ label }) => label))].slice(0, 5).join(', ') });
  }
  const isOnStoredPixels = fitsStored && (ignoresOrientation || !fitsUpright);
  return shapes.map((shape) => ({
    ...(isOnStoredPixels ? uprightBox(shape, photo.orientation, stored) : shape),
    label: knownName(shape.label),
  }));
}
