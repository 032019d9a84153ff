import type { Detection } from '../detection';
import { boxAround, cornersOf, type Box } from '../geometry/box';
import type { Point } from '../geometry/point';
import { clamp, round } from '../numbers';
import type { Size } from '../photo-result';
import type { NamedLabels } from './label-file';
import { note, type Tally } from './notes';

export type Edges = [left: number, top: number, right: number, bottom: number];

/** Less than any tool's own rounding. */
const SLACK_PX = 0.01;

export const edgesOf = ({ cx, cy, w, h }: Box): Edges => [cx - w / 2, cy - h / 2, cx + w / 2, cy + h / 2];
export const hullOf = (box: Box): Edges => edgesOf(box.angleDeg === 0 ? box : boxAround(cornersOf(box), 0));
export const clockwiseDeg = ({ angleDeg }: Box): number => ((angleDeg % 360) + 360) % 360;

export const isOverEdge = ([left, top, right, bottom]: Edges, { width, height }: Size): boolean =>
  Math.min(left, top, width - right, height - bottom) < -SLACK_PX;

const isOutside = ([left, top, right, bottom]: Edges, { width, height }: Size): boolean =>
  Math.min(right, bottom, width - left, height - top) <= 0;

export const pulledIn = ([x, y]: Point, { width, height }: Size): Point => [clamp(x, 0, width), clamp(y, 0, height)];

/** Never in exponent form, and never `-0`. */
export const decimals = (value: number, places: number): string => String(round(value, Math.min(places, 6)) + 0);

/** For a format that has no place for a score, nor for a box that lies wholly outside its photo. */
export function shapesOnPhoto({ shapes, size }: NamedLabels, notes: Tally): Detection[] {
  const kept = withoutScores(shapes, notes).filter((shape) => !isOutside(hullOf(shape), size));
  note(notes, 'outside', shapes.length - kept.length);
  return kept;
}

export function withoutScores(shapes: Detection[], notes: Tally): Detection[] {
  note(notes, 'scoreLost', shapes.filter(({ score }) => score !== undefined).length);
  return shapes;
}

/** For a format of upright boxes that lie within the photo. */
export function uprightEdges(box: Box, size: Size, notes: Tally): Edges {
  const hull = hullOf(box);
  const [left, top, right, bottom] = hull;
  if (right - left + bottom - top - box.w - box.h > SLACK_PX) note(notes, 'rotationLost');
  if (isOverEdge(hull, size)) note(notes, 'clipped');
  return [...pulledIn([left, top], size), ...pulledIn([right, bottom], size)];
}
