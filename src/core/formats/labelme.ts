import { MOST_LABELS } from '../annotation/annotation';
import type { Detection } from '../detection';
import { boxAround, cornersOf, type Box } from '../geometry/box';
import { distance, toRadians, type Point } from '../geometry/point';
import { round } from '../numbers';
import { clockwiseDeg } from './fit';
import { listOf, objectOf, stringOf, type JsonObject } from './json';
import type { LabelFile, NamedLabels, PhotoLabels, Writer } from './label-file';
import { LIMITS, refuseOver } from './limits';
import { note } from './notes';
import { boxOfCorners, boxOfOutline, boxOfPoint, pointsOf, shapeOf, sizeOf } from './shapes';
import { linksIn, treeAttributes } from './tree-attributes';

function boxesOf(type: unknown, points: Point[], { size, notes }: PhotoLabels): (Box | undefined)[] {
  switch (type) {
    case 'rectangle':
      return [points.length >= 2 ? boxAround(points, 0) : undefined];
    // The points are trusted and `direction` is not: other writers put 0 or degrees there.
    case 'rotation':
    case 'oriented_rectangle':
    case 'quadrilateral':
      return [points.length === 4 ? boxOfCorners(points, notes) : undefined];
    case 'point':
    case 'points':
      return points.length > 0 ? points.map((point) => boxOfPoint(point, size, notes)) : [undefined];
    case 'polygon':
    case 'mask':
      return [boxOfOutline(points, notes)];
    case 'circle': {
      if (points.length !== 2) return [undefined];
      const [[cx, cy], side] = [points[0], 2 * distance(points[0], points[1])];
      note(notes, 'outline');
      return [{ cx, cy, w: side, h: side, angleDeg: 0 }];
    }
    default:
      note(notes, 'unsupported');
      return [];
  }
}

/** labelme's JSON, and X-AnyLabeling's, which extends it. */
export function readLabelme(file: JsonObject): LabelFile {
  const { imagePath, imageWidth, imageHeight } = file;
  const photo: PhotoLabels = {
    name: stringOf(imagePath),
    size: sizeOf(imageWidth, imageHeight),
    shapes: [],
    notes: {},
  };
  const entries = listOf(file.shapes).map(objectOf);
  entries.forEach(({ label, points, shape_type: type, score, difficult, attributes }, index) => {
    if (difficult === true) note(photo.notes, 'difficult');
    refuseOver(LIMITS.pointsInShape, listOf(points).length, 'labelPoints');
    refuseOver(MOST_LABELS, Math.max(index, photo.shapes.length), 'labelShapes');
    const flat = listOf(points).flatMap((point) => [listOf(point)[0], listOf(point)[1]]);
    for (const box of boxesOf(type ?? 'polygon', pointsOf(flat, 'points', index + 1), photo))
      photo.shapes.push(Object.assign(shapeOf(label, box, index + 1, score), linksIn(attributes)));
  });
  const isExtended = 'checked' in file || entries.some((entry) => 'difficult' in entry);
  return { format: isExtended ? 'x-anylabeling' : 'labelme', photos: [photo] };
}

const cornersText = (box: Box): number[][] => cornersOf(box).map(([x, y]) => [round(x, 4), round(y, 4)]);

const jsonWriter =
  (head: object, geometryOf: (shape: Detection, links?: object) => object): Writer<NamedLabels> =>
  ({ name, size, shapes }) => {
    const linksOf = treeAttributes(shapes);
    return JSON.stringify({
      ...head,
      flags: {},
      shapes: shapes.map((shape) => ({
        label: shape.label,
        score: shape.score,
        ...geometryOf(shape, linksOf(shape)),
        group_id: null,
        description: '',
        flags: {},
      })),
      imagePath: name,
      imageData: null,
      imageHeight: size.height,
      imageWidth: size.width,
    });
  };

export const writeLabelme = jsonWriter({ version: '5.7.0' }, (shape, attributes) => ({
  ...(shape.angleDeg === 0
    ? { shape_type: 'rectangle', points: cornersText(shape).filter((_, corner) => corner % 2 === 0) }
    : { shape_type: 'oriented_rectangle', points: cornersText(shape) }),
  attributes,
}));

export const writeXAnyLabeling = jsonWriter({ version: '2.4.0', checked: false }, (shape, attributes = {}) => ({
  ...(shape.angleDeg === 0
    ? { shape_type: 'rectangle' }
    : { shape_type: 'rotation', direction: round(toRadians(clockwiseDeg(shape)), 6) }),
  points: cornersText(shape),
  difficult: false,
  attributes,
}));
