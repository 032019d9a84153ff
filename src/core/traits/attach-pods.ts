import { endsOf, longSideFirst, type Box } from '../geometry/box';
import { chordLength } from '../geometry/path';
import { distance, type Point } from '../geometry/point';
import { leastBy } from '../numbers';
import type { Skeleton } from '../skeleton/detections';

/** A pod further from every node than its own length, and than this share of the height, is a loose one. */
const REACH = 0.1;

/** Hangs each pod from the node nearest to one of its ends. Gives, for each plant, its pods and their nodes. */
export function attachPods<Pod extends Box>(
  skeletons: readonly Skeleton[],
  pods: readonly Pod[],
): { pod: Pod; node: Point }[][] {
  const attached = skeletons.map((): { pod: Pod; node: Point }[] => []);
  const nodes = skeletons.flatMap(({ stems }, plant) => stems.flat().map((node) => ({ node, plant })));
  if (nodes.length === 0) return attached;
  for (const pod of pods) {
    const box = longSideFirst(pod);
    const [first, last] = endsOf(box);
    const gap = (node: Point): number => Math.min(distance(first, node), distance(last, node));
    const { node, plant } = leastBy(nodes, (each) => gap(each.node));
    if (gap(node) <= Math.max(box.w, REACH * chordLength(skeletons[plant].stems[0])))
      attached[plant].push({ pod, node });
  }
  return attached;
}
