import type { Detection } from '../detection';
import { uprightBox } from '../geometry/orientation';
import type { Size } from '../photo-result';
import { Problem } from '../problem';
import { hullOf, isOverEdge } from './fit';
import type { PhotoLabels } from './label-file';
import { note, type Tally } from './notes';

/** A photo's upright size, and its EXIF orientation from 1 to 8. */
export interface OrientedSize extends Size {
  orientation: number;
}

/** The labels in the pixels of the upright photo. The stated size tells which pixels they were drawn on, or else the tool does. */
export function placeLabels(labels: PhotoLabels, photo: OrientedSize): { shapes: Detection[]; notes: Tally } {
  const { size, ignoresOrientation } = labels;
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
  const isTurned = photo.orientation > 1 && fitsStored && (ignoresOrientation || !fitsUpright);
  const shapes = isTurned
    ? labels.shapes.map((shape) => ({ ...shape, ...uprightBox(shape, photo.orientation, stored) }))
    : labels.shapes;
  const notes = { ...labels.notes };
  if (isTurned) note(notes, 'turned', shapes.length);
  note(notes, 'overEdge', shapes.filter((shape) => isOverEdge(hullOf(shape), photo)).length);
  return { shapes, notes };
}
