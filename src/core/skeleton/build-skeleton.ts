import type { Detection } from '../detection';
import { boxAround, centreOf, contains, endsOf, type Box } from '../geometry/box';
import { chordLength, segmentLengths } from '../geometry/path';
import { distance, headingDeg, turnDeg, type Point } from '../geometry/point';
import { leastBy, round } from '../numbers';
import { Random } from '../random';
import type { Detections, Skeleton } from './detections';
import { MAIN, StemCosts } from './stem-costs';
import type { StemMap } from './stem-map';
import { StemSearch } from './stem-search';
import { weightsFor, type Weights } from './weights';

export const SKELETON_METHODS = ['default', 'paper'] as const;
export type SkeletonMethod = (typeof SKELETON_METHODS)[number];

export interface SkeletonOptions {
  /** The cotyledon node, if that is known. */
  base?: Detection;
  /** From base to tip, as the picture shows it. */
  growthDeg?: number;
  weights?: Weights;
  stemMap?: StemMap;
  /** Makes every restart, even after two searches have ended alike. */
  isThorough?: boolean;
}

export interface BuiltSkeleton extends Skeleton {
  /** The nodes that the search was given to join, and each stem as numbers among those. */
  nodes: Detection[];
  numbered: number[][];
  /** The nodes that are in no stem. */
  strays: Detection[];
  /** The branch boxes that no stem runs through. */
  emptyBoxes: Detection[];
  baseIsDoubtful: boolean;
  /** By stem, the network's belief in each of its links. */
  linkScores?: number[][];
  /** How much more the best skeleton with another number of branches costs. */
  branchMargin: number;
}

/** Ten times the nodes of a large plant. */
export const MOST_NODES = 1000;
export const MOST_BRANCH_BOXES = 200;
export const hasTooManyShapes = ({ nodes, boxes }: Detections): boolean =>
  nodes.length > MOST_NODES || boxes.length > MOST_BRANCH_BOXES;
const RESTARTS = 3;
const SLOTS_WITHOUT_BOX = 8;
/** A box nearly as long as the longest may be the main stem too. */
const RIVAL_LENGTH = 0.8;
/** What it costs to contradict the picture about which end is the base. */
const AGAINST_PICTURE = 8;
/** The other end must cost this much more for the base to be sure. */
const SURE_MARGIN = 4;
const SURE_BRANCH_MARGIN = 5;
const SURE_BASE_BELIEF = 0.25;

/** A guess at the main stem and its base, which a search then prices. */
interface Pose {
  axis: Box;
  mainBox?: Detection;
  base: Point;
  chosenBase?: number;
}

/** The line between the two nodes farthest apart, near enough. */
function spanOf(points: Point[]): Box {
  const farthestFrom = (from: Point): Point => leastBy(points, (point) => -distance(from, point));
  const first = farthestFrom(points[0]);
  const last = farthestFrom(first);
  return boxAround([first, last], headingDeg(first, last));
}

const posesAlong = (axis: Box, mainBox?: Detection): Pose[] => endsOf(axis).map((base) => ({ axis, mainBox, base }));

function posesOf({ nodes, boxes }: Detections): Pose[] {
  const points = nodes.map(centreOf);
  const span = spanOf(points);
  const rivals = boxes.filter((box) => box.w >= Math.max(RIVAL_LENGTH * boxes[0].w, span.w / 2)).slice(0, 3);
  if (nodes[0].hints) {
    const base = centreOf(leastBy(nodes, ({ score = 1, hints }) => -score * (hints?.base ?? 0)));
    const mainBox =
      rivals.length > 0
        ? leastBy(rivals, (box) => Math.min(...endsOf(box).map((end) => distance(end, base))) - box.w / 2)
        : undefined;
    return [{ axis: span, mainBox, base }];
  }
  return rivals.length > 0 ? rivals.flatMap((box) => posesAlong(box, box)) : posesAlong(span);
}

/** A main stem's first internode is mostly longer than its last: too weak a sign to be sure, but better than none. */
export function taperCost(mainStem: Point[]): number {
  const lengths = segmentLengths(mainStem);
  return lengths.length > 2 ? Math.tanh(Math.log((lengths[lengths.length - 1] + 1) / (lengths[0] + 1))) : 0;
}

interface Outcome {
  pose: Pose;
  stems: number[][];
  filledBoxes: (Detection | undefined)[];
  cost: number;
  search: StemSearch;
}

function costsOf({ nodes, boxes }: Detections, pose: Pose, weights: Weights, stemMap?: StemMap): StemCosts {
  const slots = [
    pose.mainBox,
    ...boxes.filter((box) => box !== pose.mainBox),
    ...Array<undefined>(SLOTS_WITHOUT_BOX).fill(undefined),
  ];
  return new StemCosts(nodes, slots, pose.base, Math.max(1, pose.axis.w), weights, pose.chosenBase, stemMap);
}

function searchPose(costs: StemCosts, pose: Pose, growthDeg: number | undefined, random?: Random): Outcome {
  const { nodes, slots } = costs;
  const search = new StemSearch(costs, random);
  const found = search.result();
  const isAgainstPicture =
    growthDeg !== undefined && turnDeg(growthDeg, headingDeg(pose.base, centreOf(pose.axis))) > 90;
  return {
    pose,
    stems: found.map((stem) => stem.nodes),
    filledBoxes: found.map((stem) => slots[stem.slot]),
    search,
    cost:
      search.cost +
      taperCost(found[MAIN].nodes.map((node) => centreOf(nodes[node]))) +
      (isAgainstPicture ? AGAINST_PICTURE : 0),
  };
}

function branchMarginOf(best: Outcome, tried: readonly Outcome[]): number {
  const rivals = tried.flatMap(({ search }) => [...search.leastCosts]).filter(([stems]) => stems !== best.stems.length);
  return Math.min(...rivals.map(([, cost]) => cost - best.search.cost));
}

/** Two searches from different starts have found the same least cost. */
function isConfirmed(tried: readonly Outcome[]): boolean {
  const least = Math.min(...tried.map(({ cost }) => cost));
  return tried.filter(({ cost }) => cost < least + 1e-6).length > 1;
}

/** With the base chosen, there is no other pose to try, and what lies below it on the main stem is no node of the plant. */
function fromChosenBase(detections: Detections, base: Detection): { nodes: Detection[]; poses: Pose[] } {
  const place = centreOf(base);
  const boxes = detections.boxes.filter((box) => contains(box, place)).slice(0, 1);
  const poses = boxes.length > 0 ? boxes.flatMap((box) => posesAlong(box, box)) : posesOf(detections);
  const pose = leastBy(poses, (each) => distance(each.base, place));
  const isBelow = (node: Detection): boolean =>
    distance(centreOf(node), pose.base) < distance(place, pose.base) &&
    turnDeg(headingDeg(place, centreOf(node)), headingDeg(place, pose.base)) < 45;
  const nodes = detections.nodes.filter((node) => !isBelow(node));
  return { nodes, poses: [{ ...pose, base: place, chosenBase: nodes.indexOf(base) }] };
}

/** Joins one plant's nodes into stems. Gives nothing where there is no stem of two nodes. */
export function buildSkeleton(
  detections: Detections,
  { base, growthDeg, weights, stemMap, isThorough }: SkeletonOptions = {},
): BuiltSkeleton | undefined {
  if (detections.nodes.length < 2 || hasTooManyShapes(detections)) return undefined;
  const { nodes, poses } = base
    ? fromChosenBase(detections, base)
    : { nodes: detections.nodes, poses: posesOf(detections) };
  const outcomes = poses.map((pose) =>
    searchPose(
      costsOf({ nodes, boxes: detections.boxes }, pose, weights ?? weightsFor(nodes[0]), stemMap),
      pose,
      growthDeg,
    ),
  );
  let best = leastBy(outcomes, ({ cost }) => cost);
  // Overlapping stems can trap the search, so it is started afresh a few times, unless the network's hints left no doubt.
  const tried = [best];
  const isSettled = best.stems.length === 1 || (nodes[0].hints && branchMarginOf(best, tried) > SURE_BRANCH_MARGIN);
  for (let restart = 0; restart < RESTARTS && !isSettled && (isThorough || !isConfirmed(tried)); restart++)
    tried.push(searchPose(best.search.costs, best.pose, growthDeg, new Random(restart)));
  best = leastBy(tried, ({ cost }) => cost);
  const points = nodes.map(centreOf);
  const numbered = best.stems;
  const stems = numbered.map((stem) => stem.map((node) => points[node]));
  if (chordLength(stems[MAIN]) === 0) return undefined;
  const { hints } = nodes[numbered[MAIN][0]];
  const isRival = ({ pose, cost }: Outcome): boolean =>
    distance(pose.base, best.pose.base) > pose.axis.w / 2 && cost < best.cost + SURE_MARGIN;
  const baseIsDoubtful = hints ? hints.base < SURE_BASE_BELIEF : outcomes.some(isRival);
  const { linkChances } = best.search.costs;
  const joined = new Set(numbered.flat().map((node) => nodes[node]));
  return {
    stems,
    nodes,
    numbered,
    strays: detections.nodes.filter((node) => !joined.has(node)),
    emptyBoxes: detections.boxes.filter((box) => !best.filledBoxes.includes(box)),
    baseIsDoubtful,
    linkScores:
      linkChances && numbered.map((stem) => stem.slice(1).map((child, at) => round(linkChances[child][stem[at]], 2))),
    branchMargin: branchMarginOf(best, tried),
  };
}
