import type { Detection } from '../detection';
import { boxAround, type Box } from '../geometry/box';
import { distance, headingDeg, type Point } from '../geometry/point';
import { leastBy } from '../numbers';
import type { Size } from '../photo-result';
import { Problem } from '../problem';
import { LIMITS, refuseOver } from './limits';
import { note, type Tally } from './notes';

const FARTHEST = 1e6;
const LONGEST_NAME = 100;
/** A lone point becomes a box of this share of the photo's long side, as a node placed on the canvas does. */
const POINT_SIDE = 0.01;
const DECIMAL = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;

export const isDecimal = (text: string): boolean => DECIMAL.test(text);

/** `shape` counts from 1, in the file's order, and names the place in a message. */
export function numberOf(value: unknown, field: string, shape: number): number {
  const number =
    typeof value === 'number' ? value : typeof value === 'string' && isDecimal(value) ? Number(value) : NaN;
  if (Math.abs(number) <= FARTHEST) return number;
  const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
  throw new Problem('labelNumber', { shape, field, text: text.slice(0, 40) });
}

export function pointsOf(flat: readonly unknown[], field: string, shape: number): Point[] {
  refuseOver(LIMITS.pointsInShape, flat.length / 2, 'labelPoints');
  return Array.from({ length: Math.ceil(flat.length / 2) }, (_, at) => [
    numberOf(flat[2 * at], field, shape),
    numberOf(flat[2 * at + 1], field, shape),
  ]);
}

export function sizeOf(width: unknown, height: unknown): Size | undefined {
  const [x, y] = [width, height].map((side) => (typeof side === 'object' ? NaN : Number(side)));
  return x > 0 && y > 0 && x <= FARTHEST && y <= FARTHEST ? { width: x, height: y } : undefined;
}

/** Every reader's shapes pass through here, so that each is fit for the store. */
export function shapeOf(name: unknown, box: Box | undefined, shape: number, score?: unknown): Detection {
  const label = typeof name === 'string' || typeof name === 'number' ? String(name).trim().normalize() : '';
  if (label === '' || !box) throw new Problem('labelIncomplete', { shape });
  if (label.includes('\uFFFD')) throw new Problem('labelEncoding', { shape });
  if (label.length > LONGEST_NAME || /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/u.test(label))
    throw new Problem('labelName', { shape, limit: LONGEST_NAME });
  const found = {
    label,
    cx: numberOf(box.cx, 'cx', shape),
    cy: numberOf(box.cy, 'cy', shape),
    w: Math.abs(numberOf(box.w, 'w', shape)),
    h: Math.abs(numberOf(box.h, 'h', shape)),
    angleDeg: box.angleDeg,
  };
  if (score === undefined || score === null || score === '') return found;
  const value = numberOf(score, 'score', shape);
  if (value < 0 || value > 1) throw new Problem('labelScore', { shape, text: value });
  return { ...found, score: value };
}

/** Label sets name a crop by its species. */
const SYNONYMS = new Map([['sugarbeet', 'crop']]);

/** People type `Point` and `POD` too. */
export function knownName(label: string, classNames: readonly string[]): string {
  const spellings = [label.toLowerCase(), SYNONYMS.get(label.toLowerCase())];
  return classNames.includes(label)
    ? label
    : (classNames.find((name) => spellings.includes(name.toLowerCase())) ?? label);
}

/** From the edges of the box before it was turned about its centre. */
export function boxOfEdges([left, top, right, bottom]: readonly number[], angleDeg = 0): Box {
  return { cx: (left + right) / 2, cy: (top + bottom) / 2, w: right - left, h: bottom - top, angleDeg };
}

export function boxOfPoint([cx, cy]: Point, size: Size | undefined, notes: Tally): Box {
  note(notes, 'point');
  const side = POINT_SIDE * (size ? Math.max(size.width, size.height) : 1000);
  return { cx, cy, w: side, h: side, angleDeg: 0 };
}

export function boxOfOutline(points: readonly Point[], notes: Tally): Box | undefined {
  note(notes, 'outline');
  return points.length > 0 ? boxAround(points, 0) : undefined;
}

/** Without a last point that only closes the outline. */
export const opened = (points: Point[]): Point[] =>
  points.length > 4 && distance(points[0], points[points.length - 1]) === 0 ? points.slice(0, -1) : points;

/** Opposite sides alike and diagonals alike, to within `slack` pixels. */
export function isRectangle([a, b, c, d]: readonly Point[], slack: number): boolean {
  return (
    distance([a[0] + c[0], a[1] + c[1]], [b[0] + d[0], b[1] + d[1]]) <= slack &&
    Math.abs(distance(a, c) - distance(b, d)) <= slack
  );
}

/** The least rectangle round four corners in any order, with `w` along the first edge as nearly as may be. */
export function boxOfCorners(corners: readonly Point[], notes: Tally): Box {
  const [a, b, c, d] = corners;
  const firstDeg = headingDeg(a, b);
  const isExact = isRectangle(corners, 0.05);
  if (!isExact && !isRectangle(corners, 1)) note(notes, 'quadrilateral');
  // Of a true rectangle, the long side tells the angle best.
  const edges = isExact
    ? [distance(a, b) >= distance(b, c) ? [a, b] : [b, c]]
    : corners.flatMap((from, at) => [b, c, d].slice(at).map((to) => [from, to]));
  const boxes = edges.map(([from, to]) => {
    const edgeDeg = headingDeg(from, to);
    return boxAround(corners, edgeDeg + 90 * Math.round((firstDeg - edgeDeg) / 90));
  });
  return leastBy(boxes, ({ w, h }) => w * h);
}
