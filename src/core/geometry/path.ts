import { clamp, sum } from '../numbers';
import { distance, dot, interpolate, subtract, type Point } from './point';

export type Path = readonly Point[];

export const lastOf = (path: Path): Point => path[path.length - 1];
export const segmentLengths = (path: Path): number[] =>
  path.slice(1).map((point, index) => distance(path[index], point));
export const pathLength = (path: Path): number => sum(segmentLengths(path));
export const chordLength = (path: Path): number => distance(path[0], lastOf(path));

/** The point that far along the path, or its end if it is shorter. */
export function pointAlong(path: Path, length: number): Point {
  let left = length;
  for (const [index, segment] of segmentLengths(path).entries()) {
    if (left < segment) return interpolate(path[index], path[index + 1], left / segment);
    left -= segment;
  }
  return lastOf(path);
}

export function distanceToSegment(point: Point, from: Point, to: Point): number {
  const span = subtract(to, from);
  const fraction = dot(subtract(point, from), span) / (dot(span, span) || 1);
  return distance(point, interpolate(from, to, clamp(fraction, 0, 1)));
}
