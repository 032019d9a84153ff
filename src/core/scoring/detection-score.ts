import { group } from 'd3-array';
import type { Detection } from '../detection';
import { leastBy, mean, orNull, sum } from '../numbers';
import { matchBoxes, scoreOf, type Comparison } from './match-boxes';

/** Precision is null with nothing found, and recall with nothing to find. */
export interface Tally {
  right: number;
  wrong: number;
  missed: number;
  precision: number | null;
  recall: number | null;
  f1: number | null;
}

export interface ClassScore extends Tally {
  label: string;
  /** COCO's: the mean of `curve`. Null for a class with no true box. */
  ap: number | null;
  /** The best precision at a recall of at least 0, 0.01, ... 1. */
  curve: number[];
  /** The least score that gives the best F1. */
  bestThreshold: number | null;
}

export interface DetectionScore extends Tally {
  photos: number;
  /** Over the classes that have true boxes. */
  map: number | null;
  classes: ClassScore[];
}

export interface Scoring {
  leastIou: number;
  /** The least score for the tallies. AP takes every detection. */
  threshold: (label: string) => number;
  /** Scores only some boxes, such as a size class. A detection of a true box that does not count is neither right nor wrong. */
  counts?: (box: Detection) => boolean;
}

interface Verdict {
  label: string;
  score: number;
  isRight: boolean;
}

export const RECALL_STEP = 0.01;
/** A model is run down to this score for its AP. */
export const LEAST_SCORE_FOR_AP = 0.01;

export function tally(right: number, found: number, truths: number): Tally {
  return {
    right,
    wrong: found - right,
    missed: truths - right,
    precision: orNull(right / found),
    recall: orNull(right / truths),
    f1: orNull((2 * right) / (found + truths)),
  };
}

function scoreClass(label: string, verdicts: Verdict[], truths: number, threshold: number): ClassScore {
  let right = 0;
  const steps = verdicts
    .sort((a, b) => b.score - a.score)
    .map(({ score, isRight }, index) => ({ score, right: (right += Number(isRight)), found: index + 1 }));
  const curve = new Array<number>(1 / RECALL_STEP + 1).fill(0);
  let [at, precision] = [steps.length - 1, 0];
  for (let point = curve.length - 1; point >= 0; point--) {
    for (; at >= 0 && steps[at].right / truths >= point * RECALL_STEP; at--)
      precision = Math.max(precision, steps[at].right / steps[at].found);
    curve[point] = precision;
  }
  // No threshold can part two detections with one score.
  const cuts = steps.filter(({ score }, index) => score !== steps.at(index + 1)?.score);
  const kept = steps.findLast(({ score }) => score >= threshold);
  return {
    label,
    ...tally(kept?.right ?? 0, kept?.found ?? 0, truths),
    ap: truths > 0 ? mean(curve) : null,
    curve,
    bestThreshold: right > 0 ? leastBy(cuts, (cut) => -cut.right / (cut.found + truths)).score : null,
  };
}

export function scoreDetections(
  photos: readonly Comparison[],
  { leastIou, threshold, counts = () => true }: Scoring,
): DetectionScore {
  const verdicts = group(
    photos.flatMap((photo) =>
      matchBoxes(photo, leastIou, counts)
        .found.filter(({ box, partner }) => counts(partner ?? box))
        .map(({ box, partner }): Verdict => ({
          label: box.label,
          score: scoreOf(box),
          isRight: partner !== undefined,
        })),
    ),
    ({ label }) => label,
  );
  const truths = group(
    photos.flatMap(({ truth }) => truth.filter(counts)),
    ({ label }) => label,
  );
  const classes = [...new Set([...truths.keys(), ...verdicts.keys()])]
    .sort()
    .map((label) => scoreClass(label, verdicts.get(label) ?? [], truths.get(label)?.length ?? 0, threshold(label)));
  const [right, wrong, missed] = (['right', 'wrong', 'missed'] as const).map((name) =>
    sum(classes.map((each) => each[name])),
  );
  return {
    photos: photos.length,
    ...tally(right, right + wrong, right + missed),
    map: orNull(mean(classes.flatMap(({ ap }) => ap ?? []))),
    classes,
  };
}
