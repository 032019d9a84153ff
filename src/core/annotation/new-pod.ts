import { POD } from '../detection';
import { longSideFirst, roundBox, type Box } from '../geometry/box';
import { distance, headingDeg, type Point } from '../geometry/point';
import { leastBy, median } from '../numbers';
import type { Annotation } from './annotation';

/** Of the plant's height, for a photo's first pod. */
const FIRST_POD = { length: 0.07, breadth: 0.018 };

/** A pod round a place, as large as the photo's others, and pointing away from the nearest node. */
export function podAt({ nodes, boxes }: Annotation, [cx, cy]: Point, heightPx: number): Box {
  const pods = boxes.filter(({ label }) => label === POD).map(longSideFirst);
  const [w, h] =
    pods.length > 0
      ? [median(pods.map((pod) => pod.w)), median(pods.map((pod) => pod.h))]
      : [FIRST_POD.length * heightPx, FIRST_POD.breadth * heightPx];
  const node = nodes.length > 0 ? leastBy(nodes, ({ at }) => distance(at, [cx, cy])) : undefined;
  return roundBox({ cx, cy, w, h, angleDeg: node ? headingDeg(node.at, [cx, cy]) : 0 });
}
