import { BRANCH, NODE, type Detection } from '../detection';
import { centreOf, distanceOutside, endsOf, longSideFirst, toBoxFrame, type Box } from '../geometry/box';
import { distanceToSegment } from '../geometry/path';
import type { Point } from '../geometry/point';
import { leastBy } from '../numbers';

export interface Skeleton {
  /** Main stem first, each from base to tip. A branch starts at its parent's node. */
  stems: Point[][];
  /** The three traits that the published search takes from the detections, not from its stems. */
  published?: { heightPx: number; nodes: number; stems: number };
  /** The chance, from 0 to 1, that a model's height is over 5% off or its branch count wrong. */
  doubt?: number;
}

/** The nodes and branch boxes of one plant. Boxes come longest first, with `w` their long side. */
export interface Detections {
  nodes: Detection[];
  boxes: Detection[];
}

export function nodesAndBoxes(detections: readonly Detection[]): Detections {
  const boxes = detections.filter(({ label }) => label === BRANCH).map((box) => ({ ...box, ...longSideFirst(box) }));
  return { nodes: detections.filter(({ label }) => label === NODE), boxes: boxes.sort((a, b) => b.w - a.w) };
}

/** A branch's box ends within this share of its parent's length from the parent's box. */
const JOINING_GAP = 0.06;
/** A box this much shorter than a main stem is no plant of its own, wherever it lies. */
const SMALLEST_PLANT = 0.3;
const LONG_BRANCH = 0.8;

/** Being outside a box counts for much more than being off its axis. */
const remoteness = (box: Box, point: Point): number =>
  10 * distanceOutside(box, point) + distanceToSegment(point, ...endsOf(box));

/** Two main stems may meet at their tips, so a long stem's end must be well inside the other's box. */
const leavesSideOf = (box: Box, other: Box): boolean =>
  endsOf(box).some(
    (end) => Math.abs(toBoxFrame(other, end)[0]) < 0.47 * other.w && distanceOutside(other, end) < box.h / 2,
  );

function belongsTo(box: Box, { boxes }: Detections): boolean {
  const [longest] = boxes;
  // The longest box may be a branch of this one.
  if (leavesSideOf(box, longest) || leavesSideOf(longest, box)) return true;
  const touches = (other: Box): boolean =>
    endsOf(box).some((end) => distanceOutside(other, end) < JOINING_GAP * longest.w + box.h / 2);
  return box.w < LONG_BRANCH * longest.w && boxes.some(touches);
}

/** Sorts a photo's labels into plants: a box that starts at no longer box is the main stem of a new one. */
export function splitIntoPlants({ nodes, boxes }: Detections): Detections[] {
  const plants: Detections[] = [];
  const nearestPlant = (points: Point[]): Detections =>
    leastBy(plants, (plant) =>
      Math.min(...points.flatMap((point) => plant.boxes.map((box) => remoteness(box, point)))),
    );
  for (const box of boxes) {
    if (plants.some((plant) => belongsTo(box, plant)) || box.w < SMALLEST_PLANT * boxes[0].w)
      nearestPlant(endsOf(box)).boxes.push(box);
    else plants.push({ nodes: [], boxes: [box] });
  }
  if (plants.length < 2) return [{ nodes, boxes }];
  for (const node of nodes) nearestPlant([centreOf(node)]).nodes.push(node);
  return plants;
}
