import { POD } from '../detection';
import { leastBy, mean, orNull, sum } from '../numbers';
import { plantsIn, type PhotoResult } from '../photo-result';
import { scoreDetections } from './detection-score';
import { scoreOf } from './match-boxes';
import { comparisonOf, scoreNodes, USUAL_IOU } from './mistakes';
import { scoreSkeleton } from './skeleton-score';

/** The figures by which two models are compared, and whether more of each is better. */
export const FIGURES = {
  nodeF1: true,
  nodeErrors: false,
  heightErrorPct: false,
  branchCountError: false,
  podAp: true,
  map: true,
  precision: true,
  recall: true,
  boxErrors: false,
  countErrorPct: false,
};
export type FigureName = keyof typeof FIGURES;
export type ModelFigures = Partial<Record<FigureName, number | null>>;

export interface Attempt {
  found: PhotoResult;
  truth: PhotoResult;
}

/** The one figure that says which model is the better. */
export const headlineOf = ({ nodeF1, map }: ModelFigures): number => nodeF1 ?? map ?? 0;

const comparisonsOf = (attempts: readonly Attempt[]): ReturnType<typeof comparisonOf>[] =>
  attempts.map(({ found, truth }) => comparisonOf(found.detections, truth.detections, plantsIn(truth)));

export function skeletonFigures(attempts: readonly Attempt[]): ModelFigures {
  const photos = comparisonsOf(attempts);
  const nodes = scoreNodes(photos);
  const skeletons = attempts.flatMap(({ found, truth }) =>
    plantsIn(truth).map(({ stems }) =>
      // With several plants in a photo, each is scored on its best match.
      leastBy(
        [...plantsIn(found).map((plant) => plant.stems), []].map((each) => scoreSkeleton(each, stems)),
        ({ nodeF1 }) => -nodeF1,
      ),
    ),
  );
  const { classes } = scoreDetections(photos, { leastIou: USUAL_IOU, threshold: () => 0 });
  return {
    nodeF1: nodes.f1,
    nodeErrors: orNull((nodes.missed + nodes.wrong) / photos.length),
    heightErrorPct: orNull(100 * mean(skeletons.map(({ heightError }) => heightError))),
    branchCountError: orNull(mean(skeletons.map(({ branchCountError }) => branchCountError))),
    podAp: classes.find(({ label }) => label === POD)?.ap ?? null,
  };
}

/** The attempts hold the detections under the thresholds too, for AP. */
export function boxFigures(
  attempts: readonly Attempt[],
  thresholds: Record<string, number>,
  leastIou = USUAL_IOU,
): ModelFigures {
  const photos = comparisonsOf(attempts);
  const { map, precision, recall, right, missed, wrong } = scoreDetections(photos, {
    leastIou,
    threshold: (label) => thresholds[label],
  });
  const miscounts = photos.map(({ found, truth }) =>
    Math.abs(found.filter((box) => scoreOf(box) >= thresholds[box.label]).length - truth.length),
  );
  return {
    map,
    precision,
    recall,
    boxErrors: orNull((missed + wrong) / photos.length),
    countErrorPct: orNull((100 * sum(miscounts)) / (right + missed)),
  };
}
