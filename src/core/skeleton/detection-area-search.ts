import { centreOf, contains, toBoxFrame, type Box } from '../geometry/box';
import { distance, type Point } from '../geometry/point';
import type { Parts, Skeleton } from './parts';

/**
 * The published search (Guo et al. 2022): a branch is every node inside its box, joined in order of x, so a node in two
 * boxes is in two stems. The paper lays its plants along x; here x runs from `base` along the longest box.
 */
export function detectionAreaSearch({ nodes, boxes }: Parts, axis: Box, base: Point): Skeleton {
  const sign = toBoxFrame(axis, base)[0] < 0 ? 1 : -1;
  const xOf = (point: Point): number => sign * toBoxFrame(axis, point)[0];
  const points = nodes.map(centreOf).sort((a, b) => xOf(a) - xOf(b));
  const found = boxes.map((box) => points.filter((point) => contains(box, point))).filter((stem) => stem.length > 1);
  return {
    stems: found.length > 0 ? found : [points],
    published: {
      heightPx: distance(points[0], points[points.length - 1]),
      nodes: nodes.length,
      stems: Math.max(1, boxes.length),
    },
  };
}
