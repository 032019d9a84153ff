import type { Detection } from '../detection';
import { cornersOf, type Box } from '../geometry/box';
import type { Point } from '../geometry/point';
import type { Size } from '../photo-result';
import { Problem } from '../problem';
import { decimals, hullOf, pulledIn, shapesOnPhoto, uprightEdges } from './fit';
import type { LabelFile, NamedLabels, Surroundings, Writer } from './label-file';
import { note, type Tally } from './notes';
import type { Row } from './rows';
import { boxOfCorners, boxOfOutline, numberOf, opened, pointsOf, shapeOf } from './shapes';

/** Corners may lie outside the photo, but a value past this is in pixels, not a share of the photo's side. */
const FARTHEST_SHARE = 3;

export const isYoloRow = ({ cells }: Row): boolean =>
  cells.length >= 4 && /^\d+(\.0*)?(e\+00)?,?$/.test(cells[0]) && cells.every((cell) => /^[-+.\d]/.test(cell));

interface YoloRow {
  line: number;
  index: number;
  /** In pixels: a centre and a size, or an outline. */
  points: Point[];
  /** A score or a track's number. */
  last?: number;
}

function yoloRow({ line, cells }: Row, { width, height }: Size, hasKeypoints: boolean, notes: Tally): YoloRow {
  if (cells.length < 5) throw new Problem('labelRow', { line, count: cells.length });
  const values = cells.slice(1, hasKeypoints ? 5 : undefined);
  if (hasKeypoints && cells.length > 5) note(notes, 'keypoints');
  const last = values.length % 2 === 1 ? numberOf(values.pop(), 'score', line) : undefined;
  const shares = pointsOf(values, 'x y', line);
  const far = shares.flat().find((share) => Math.abs(share) > FARTHEST_SHARE);
  if (far !== undefined) throw new Problem('labelShare', { line, text: far });
  const points = opened(shares.map(([x, y]) => [x * width, y * height]));
  return { line, index: numberOf(cells[0], 'class', line), points, last };
}

/** Boxes, rotated boxes or outlines. Four corners are a rotated box, unless the file has other outlines too. */
export function readYolo(rows: readonly Row[], { size, classNames, hasKeypoints = false }: Surroundings): LabelFile {
  if (!size) throw new Problem('labelPhotoMissing');
  const notes: Tally = {};
  const parsed = rows.map((row) => yoloRow(row, size, hasKeypoints, notes));
  const isOutlines = parsed.some(({ points }) => points.length !== 2 && points.length !== 4);
  const hasScores = parsed.some(({ last = 0 }) => !Number.isInteger(last));
  const boxOf = (points: Point[]): Box | undefined => {
    const [[cx, cy], [w, h]] = points;
    if (points.length === 2) return { cx, cy, w, h, angleDeg: 0 };
    return isOutlines ? boxOfOutline(points, notes) : boxOfCorners(points, notes);
  };
  const shapes = parsed.map(({ line, index, points, last }) => {
    if (!Number.isInteger(index) || index < 0 || (classNames && !classNames[index]))
      throw new Problem('labelClassNumber', { line, index, count: classNames?.length ?? 0 });
    if (!classNames) note(notes, 'unnamed');
    if (last !== undefined && !hasScores) note(notes, 'extraColumn');
    return shapeOf(classNames?.[index] ?? index, boxOf(points), line, hasScores ? last : undefined);
  });
  const isRotated = !isOutlines && parsed.some(({ points }) => points.length === 4);
  return { format: isRotated ? 'yolo-obb' : 'yolo', photos: [{ shapes, notes }] };
}

function rowsText(
  photo: NamedLabels,
  classNames: readonly string[],
  notes: Tally,
  pointsFor: (shape: Detection) => Point[],
): string {
  const { width, height } = photo.size;
  const shares = ([x, y]: Point): string => `${decimals(x / width, 6)} ${decimals(y / height, 6)}`;
  return shapesOnPhoto(photo, notes)
    .map((shape) => `${classNames.indexOf(shape.label)} ${pointsFor(shape).map(shares).join(' ')}\n`)
    .join('');
}

export const writeYolo: Writer<NamedLabels> = (photo, classNames, notes) =>
  rowsText(photo, classNames, notes, (shape) => {
    const [left, top, right, bottom] = uprightEdges(shape, photo.size, notes);
    return [
      [(left + right) / 2, (top + bottom) / 2],
      [right - left, bottom - top],
    ];
  });

/** Ultralytics takes corners outside the photo, but drops the photo for a box centred outside it, or larger than it. */
export const writeYoloObb: Writer<NamedLabels> = (photo, classNames, notes) =>
  rowsText(photo, classNames, notes, (shape) => {
    const { cx, cy } = shape;
    const { width, height } = photo.size;
    const [left, top, right, bottom] = hullOf(shape);
    if (Math.min(cx, cy, width - cx, height - cy, width - right + left, height - bottom + top) > -0.01)
      return cornersOf(shape);
    note(notes, 'clipped');
    return cornersOf(shape).map((corner) => pulledIn(corner, photo.size));
  });
