import type { Label, SkeletonNode } from '../annotation/annotation';
import { plantsOf, type Stem } from '../annotation/stems';
import { NODE } from '../detection';
import { centreOf, contains, distanceOutside, type Box } from '../geometry/box';
import { distanceToSegment } from '../geometry/path';
import { distance, type Point } from '../geometry/point';
import { leastBy } from '../numbers';

/** On screen, in pixels: how near the pointer must be to a node. */
export const POINTER_REACH = 9;
/** As shares of that. Stems lie close together, and a stroke must not take its neighbour's nodes. */
export const REACHES = { link: 0.6, stroke: 0.7 };

export function pickNode(labels: readonly Label[], point: Point, reach: number): Label | undefined {
  const gap = (label: Label): number => distance(centreOf(label), point);
  const near = labels.filter((label) => label.label === NODE && gap(label) <= reach);
  return near.length > 0 ? leastBy(near, gap) : undefined;
}

/** The nearest node within reach, else the smallest box there: whatever lies under a long box can still be picked. */
export function pick(labels: readonly Label[], point: Point, reach: number): Label | undefined {
  const isThere = (box: Label): boolean =>
    box.label !== NODE &&
    Math.abs(box.cx - point[0]) < box.w + box.h + reach &&
    distanceOutside(box, point) <= reach / 3;
  const node = pickNode(labels, point, reach);
  const boxes = node ? [] : labels.filter(isThere);
  return boxes.length > 0 ? leastBy(boxes, ({ w, h }) => w * h) : node;
}

export const pickWithin = (labels: readonly Label[], area: Box): Label[] =>
  labels.filter((label) => contains(area, centreOf(label)));

/** The link nearest to a place, within reach: the stem that it is on, and its two nodes. */
export function pickLink(
  nodes: readonly SkeletonNode[],
  point: Point,
  reach: number,
): { stem: Stem; lower: SkeletonNode; upper: SkeletonNode } | undefined {
  const links = plantsOf(nodes)
    .flat()
    .flatMap((stem) => stem.nodes.slice(1).map((upper, index) => ({ stem, lower: stem.nodes[index], upper })));
  const gap = ({ lower, upper }: (typeof links)[number]): number => distanceToSegment(point, lower.at, upper.at);
  const near = links.filter((link) => gap(link) <= reach);
  return near.length > 0 ? leastBy(near, gap) : undefined;
}
