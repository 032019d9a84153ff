import { BRANCH, isNode, NODE, POD, type Detection } from '../detection';
import { centreOf } from '../geometry/box';
import { pairPoints } from '../geometry/pairing';
import { chordLength, type Path } from '../geometry/path';
import { sum } from '../numbers';
import { tally, type Tally } from './detection-score';
import { matchBoxes, type Comparison } from './match-boxes';
import { PAIRING_REACH } from './skeleton-score';

export const USUAL_IOU = 0.5;

export interface Mistakes {
  /** True shapes that nothing found. */
  missed: Detection[];
  /** Detections of nothing. */
  wrong: Detection[];
}

/** With the true plants' height, where the photo has skeletons. */
export interface PhotoComparison extends Comparison {
  heightPx?: number;
}

/** A person who labelled a plant's nodes and no pod did not say that it has none, so found pods are then left out; and the reverse. */
export function comparisonOf(
  found: readonly Detection[],
  truth: readonly Detection[],
  truePlants: readonly { stems: readonly Path[] }[],
): PhotoComparison {
  const isOnlyPods = truth.length > 0 && truth.every(({ label }) => label === POD);
  if (truePlants.length === 0)
    return { found: found.filter(({ label }) => !isOnlyPods || (label !== NODE && label !== BRANCH)), truth };
  const hasPods = truth.some(({ label }) => label === POD);
  return {
    found: found.filter(({ label }) => hasPods || label !== POD),
    truth,
    heightPx: chordLength(truePlants[0].stems[0]),
  };
}

/** A node is a place, and the size of its box means little: nodes pair off by distance. */
function nodeMistakes({ found, truth, heightPx = 0 }: PhotoComparison): Mistakes {
  const [ours, theirs] = [found.filter(isNode), truth.filter(isNode)];
  const pairs = pairPoints(ours.map(centreOf), theirs.map(centreOf), PAIRING_REACH * heightPx);
  const paired = new Set(pairs.values());
  return {
    missed: theirs.filter((_, index) => !paired.has(index)),
    wrong: ours.filter((_, index) => !pairs.has(index)),
  };
}

export function mistakesIn(photo: PhotoComparison, leastIou: number): Mistakes {
  const { found, missed } = matchBoxes(photo, leastIou);
  const wrong = found.flatMap(({ box, partner }) => (partner ? [] : box));
  if (photo.heightPx === undefined) return { missed, wrong };
  const nodes = nodeMistakes(photo);
  return {
    missed: [...missed.filter((box) => !isNode(box)), ...nodes.missed],
    wrong: [...wrong.filter((box) => !isNode(box)), ...nodes.wrong],
  };
}

export function scoreNodes(photos: readonly PhotoComparison[]): Tally {
  const truths = sum(photos.map(({ truth }) => truth.filter(isNode).length));
  const mistakes = photos.map(nodeMistakes);
  const right = truths - sum(mistakes.map(({ missed }) => missed.length));
  return tally(right, right + sum(mistakes.map(({ wrong }) => wrong.length)), truths);
}
