import type { Detection } from '../detection';
import { toRadians } from '../geometry/point';
import { clockwiseDeg, decimals, edgesOf, withoutScores } from './fit';
import type { NamedLabels, Writer } from './label-file';
import { annotationXml, bndbox, objectXml } from './voc';
import { fields } from './xml';

/** roLabelImg's upright box holds only whole numbers, so any other goes out as a rotated box with no turn. */
function objectOf(shape: Detection): string {
  const { label: name, cx, cy, w, h, angleDeg } = shape;
  if (angleDeg === 0 && edgesOf(shape).every(Number.isInteger))
    return objectXml({ type: 'bndbox', name }, bndbox(edgesOf(shape)));
  const angle = decimals(toRadians(clockwiseDeg(shape) % 180), 6);
  const box = fields({ cx: decimals(cx, 4), cy: decimals(cy, 4), w: decimals(w, 4), h: decimals(h, 4), angle });
  return objectXml({ type: 'robndbox', name }, `<robndbox>${box}</robndbox>`);
}

export const writeRoLabelImg: Writer<NamedLabels> = (photo, _classNames, notes) =>
  annotationXml(photo, photo.name.replace(/\.[^.]*$/, ''), withoutScores(photo.shapes, notes).map(objectOf));
