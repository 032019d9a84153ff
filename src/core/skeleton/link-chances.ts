import type { Detection } from '../detection';
import { centreOf } from '../geometry/box';
import { distance } from '../geometry/point';
import { leastBy, sum } from '../numbers';

/** Of the plant's length: two places this near each other are one node. */
export const SAME_NODE = 0.018;
/** A link to a peak that was too weak to be kept says nothing, so this share of its chance goes to every node. */
const UNPLACED_SHARE = 0.25;

/** By child and then parent, what the network thinks of each link. Nothing, if it gave no links. */
export function linkChances(nodes: readonly Detection[], lengthPx: number): number[][] | undefined {
  if (!nodes[0].hints) return undefined;
  const points = nodes.map(centreOf);
  const direct = nodes.map(({ hints }) => {
    const chances = points.map(() => 0);
    for (const { place, chance } of hints?.links ?? []) {
      const parent = leastBy([...points.keys()], (node) => distance(points[node], place));
      if (distance(points[parent], place) < SAME_NODE * lengthPx) chances[parent] += chance;
    }
    return chances;
  });
  return direct.map((chances, child) => {
    const unplaced = UNPLACED_SHARE * Math.max(0, 1 - sum(chances));
    const all = chances.map((chance) => chance + unplaced);
    // If the likely parent is left out, its own parent takes its place.
    for (const [parent, chance] of chances.entries()) {
      const skipped = parent === child ? 0 : chance * (1 - (nodes[parent].score ?? 1));
      if (skipped > 0) direct[parent].forEach((further, node) => (all[node] += skipped * further));
    }
    return all.map((chance) => Math.min(1, chance));
  });
}
