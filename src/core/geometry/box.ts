import { round } from '../numbers';
import { distance, headingDeg, toRadians, type Point } from './point';

/** A rotated rectangle: `w` lies along `angleDeg`, which is clockwise on screen. */
export interface Box {
  cx: number;
  cy: number;
  w: number;
  h: number;
  angleDeg: number;
}

export const centreOf = (box: Box): Point => [box.cx, box.cy];

/** A point given along and across the box, from its centre, in the box's surroundings. */
export function fromBoxFrame(box: Box, [along, across]: Point): Point {
  const cos = Math.cos(toRadians(box.angleDeg));
  const sin = Math.sin(toRadians(box.angleDeg));
  return [box.cx + along * cos - across * sin, box.cy + along * sin + across * cos];
}

export function toBoxFrame(box: Box, [x, y]: Point): Point {
  const cos = Math.cos(toRadians(box.angleDeg));
  const sin = Math.sin(toRadians(box.angleDeg));
  return [(x - box.cx) * cos + (y - box.cy) * sin, (y - box.cy) * cos - (x - box.cx) * sin];
}

export function cornersOf(box: Box): Point[] {
  const [x, y] = [box.w / 2, box.h / 2];
  const corners: Point[] = [
    [-x, -y],
    [x, -y],
    [x, y],
    [-x, y],
  ];
  return corners.map((corner) => fromBoxFrame(box, corner));
}

export function contains(box: Box, point: Point): boolean {
  const [along, across] = toBoxFrame(box, point);
  return Math.abs(along) <= box.w / 2 && Math.abs(across) <= box.h / 2;
}

/** The same rectangle with `w` as its long side and the angle in [0, 180). */
export function longSideFirst(box: Box): Box {
  const [w, h, angleDeg] = box.w >= box.h ? [box.w, box.h, box.angleDeg] : [box.h, box.w, box.angleDeg + 90];
  return { cx: box.cx, cy: box.cy, w, h, angleDeg: ((angleDeg % 180) + 180) % 180 };
}

/** The smallest box at the given angle that holds the points, plus a margin on every side. */
export function boxAround(points: readonly Point[], angleDeg: number, margin = 0): Box {
  const frame = { cx: 0, cy: 0, w: 0, h: 0, angleDeg };
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const point of points) {
    const [along, across] = toBoxFrame(frame, point);
    [left, right] = [Math.min(left, along), Math.max(right, along)];
    [top, bottom] = [Math.min(top, across), Math.max(bottom, across)];
  }
  const [cx, cy] = fromBoxFrame(frame, [(left + right) / 2, (top + bottom) / 2]);
  return { cx, cy, w: right - left + 2 * margin, h: bottom - top + 2 * margin, angleDeg };
}

/** The `branch` box of a stem: along its chord, with a margin that grows with the plant. */
export function stemBox(stem: readonly Point[], mainStem: readonly Point[]): Box {
  const margin = 0.018 * distance(mainStem[0], mainStem[mainStem.length - 1]);
  return boxAround(stem, headingDeg(stem[0], stem[stem.length - 1]), margin);
}

/** The middles of the two sides that `w` runs between. */
export const endsOf = (box: Box): [Point, Point] => [
  fromBoxFrame(box, [-box.w / 2, 0]),
  fromBoxFrame(box, [box.w / 2, 0]),
];

/** Zero inside the box. */
export function distanceOutside(box: Box, point: Point): number {
  const [along, across] = toBoxFrame(box, point);
  return distance([Math.max(0, Math.abs(along) - box.w / 2), Math.max(0, Math.abs(across) - box.h / 2)], [0, 0]);
}

/** Hundredths of a pixel and of a degree are all that is worth storing. */
export function roundBox<Shape extends Box>(box: Shape): Shape {
  const [cx, cy, w, h, angleDeg] = [
    box.cx,
    box.cy,
    box.w,
    box.h,
    box.angleDeg - 360 * Math.floor(box.angleDeg / 360),
  ].map((value) => round(value, 2));
  return { ...box, cx, cy, w, h, angleDeg };
}
