import { boxAround, centreOf, contains, toBoxFrame } from '../geometry/box';
import { lastOf, type Path } from '../geometry/path';
import { distance, headingDeg, type Point } from '../geometry/point';
import type { Detections, Skeleton } from './detections';

/**
 * The published search (Guo et al. 2022): a branch is every node inside its box, joined in order of x, so a node in two
 * boxes is in two stems. The paper lays its plants along x; here x runs from the base along the longest box.
 */
export function detectionAreaSearch({ nodes, boxes }: Detections, mainStem: Path): Skeleton {
  // It cannot tell base from tip, so it borrows ours.
  const [base] = mainStem;
  const axis = boxes.at(0) ?? boxAround(mainStem, headingDeg(base, lastOf(mainStem)));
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
