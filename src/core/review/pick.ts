import type { Label } from '../annotation/annotation';
import { NODE } from '../detection';
import { centreOf, contains, distanceOutside, type Box } from '../geometry/box';
import { distance, type Point } from '../geometry/point';
import { leastBy } from '../numbers';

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
