import { centreOf, cornersOf, type Box } from './box';
import { cross, distance, interpolate, subtract, type Point } from './point';

/** The part of a convex polygon on the inner side of one edge of a clockwise polygon. */
export function clip(polygon: readonly Point[], from: Point, to: Point): Point[] {
  const edge = subtract(to, from);
  const depths = polygon.map((point) => cross(edge, subtract(point, from)));
  const kept: Point[] = [];
  polygon.forEach((point, index) => {
    const next = (index + 1) % polygon.length;
    if (depths[index] >= 0) kept.push(point);
    if (depths[index] * depths[next] < 0)
      kept.push(interpolate(point, polygon[next], depths[index] / (depths[index] - depths[next])));
  });
  return kept;
}

/** The true intersection over union of two rotated boxes. */
export function intersectionOverUnion(a: Box, b: Box): number {
  if (distance(centreOf(a), centreOf(b)) * 2 > Math.sqrt(a.w ** 2 + a.h ** 2) + Math.sqrt(b.w ** 2 + b.h ** 2))
    return 0;
  const edges = cornersOf(b);
  const shared = edges.reduce((polygon, corner, index) => clip(polygon, corner, edges[(index + 1) % 4]), cornersOf(a));
  const area = shared.reduce((total, point, index) => total + cross(point, shared[(index + 1) % shared.length]), 0) / 2;
  return area > 0 ? area / (a.w * a.h + b.w * b.h - area) : 0;
}
