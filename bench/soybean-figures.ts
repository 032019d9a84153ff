// Scores of the soybean pipeline beyond those of its skeletons.
import { BRANCH, NODE, POD, type Detection } from '#core/detection';
import { stemBox } from '#core/geometry/box';
import { chordLength, lastOf, type Path } from '#core/geometry/path';
import { distance, type Point } from '#core/geometry/point';
import { leastBy, mean, orNull, round, sum } from '#core/numbers';
import { pixelValuesOf } from '#core/pixel-values';
import { DEFAULT_SETTINGS, type PhotoRow } from '#core/project';
import type { PhotoReport } from '#core/reports/photo-report';
import { priorityOf } from '#core/review/priority';
import { NO_MARKS } from '#core/scale/marks';
import { scoreDetections } from '#core/scoring/detection-score';
import { PAIRING_REACH, scoreSkeleton, type SkeletonScore } from '#core/scoring/skeleton-score';
import type { Overrule } from '#core/traits/overrules';
import { DEFAULT_PROTOCOL, soybeanTraits } from '#core/traits/soybean-traits';
import { measured } from '../test/support/command-line';
import type { LabelledPhoto } from './labelled-photos';

/** One photo's report, and its one plant's true stems. */
export interface Scored {
  report: PhotoReport;
  truth: Point[][];
}

/** As the window ranks a photo that is alone, with no ruler reading. */
function doubtWeight(report: PhotoReport): number {
  const values = pixelValuesOf({
    ...report,
    kind: 'skeleton',
    marks: NO_MARKS,
    plants: report.plants.map((plant) => ({ ...plant, podNodes: null })),
  });
  const row = {
    id: '',
    task: 'soybean',
    status: 'predicted',
    values,
    correction: { pxPerCm: 1 },
    overrules: [] as Overrule[],
    byHand: null,
  } as PhotoRow;
  return priorityOf(row, [row], DEFAULT_SETTINGS).weight;
}

export const isWrong = ({ heightError, branchCountError }: SkeletonScore): boolean =>
  heightError > 0.05 || branchCountError > 0;

/** How often a photo with a height over 5% off, or a wrong branch count, is doubted more than one without. */
export function doubtAuc(photos: readonly Scored[]): number | null {
  const ranked = photos.map(({ report, truth }) => {
    return { weight: doubtWeight(report), isWrong: isWrong(scoreSkeleton(report.plants.at(0)?.stems ?? [], truth)) };
  });
  const [wrong, right] = [true, false].map((wanted) => ranked.filter((each) => each.isWrong === wanted));
  return orNull(round(mean(wrong.flatMap((a) => right.map((b) => (1 + Math.sign(a.weight - b.weight)) / 2))), 3));
}

/** Each true branch against the found one whose tip is nearest. One with no such partner is the branch count's error. */
export function branchAngleMaeDeg(photos: readonly Scored[]): number {
  const errors = photos.flatMap(({ report: { plants, pxPerCm }, truth }) => {
    const { stems = [], traits } = plants.at(0) ?? {};
    const trueDeg = soybeanTraits({ stems: truth, podNodes: null }, pxPerCm, DEFAULT_PROTOCOL).branchAnglesDeg;
    const found = stems
      .slice(1)
      .map((stem, index) => ({ tip: lastOf(stem), deg: traits?.branchAnglesDeg?.[index] ?? NaN }));
    return truth.slice(1).flatMap((branch, index) => {
      const gap = ({ tip }: (typeof found)[number]): number => distance(tip, lastOf(branch));
      const partner = found.length > 0 ? leastBy(found, gap) : undefined;
      return partner && gap(partner) < 0.1 * chordLength(truth[0]) ? Math.abs(partner.deg - trueDeg[index]) : [];
    });
  });
  return round(mean(errors), 2);
}

/** A plant's nodes and stems as boxes. A node's is as large as the model's. */
export function shapesOf(stems: readonly Path[]): Detection[] {
  const side = PAIRING_REACH * chordLength(stems[0]);
  const nodes = stems.flatMap((stem, index) => stem.slice(index === 0 ? 0 : 1));
  return [
    ...nodes.map(([cx, cy]) => ({ label: NODE, cx, cy, w: side, h: side, angleDeg: 0 })),
    ...stems.map((stem) => ({ label: BRANCH, ...stemBox(stem, stems[0]) })),
  ];
}

/** The paper's measure, over `point` and `branch` at IoU 0.4. */
export function boxMap(photos: readonly Scored[]): number {
  const comparisons = photos.map(({ report, truth }) => ({
    found: report.detections.filter(({ label }) => label !== POD),
    truth: shapesOf(truth),
  }));
  return round(scoreDetections(comparisons, { leastIou: 0.4, threshold: () => 0 }).map ?? 0, 3);
}

/** Against the boxed pods: the mean of each plant's relative error, and the error of the total. */
export function podFigures(photos: readonly LabelledPhoto[]): Record<string, number> {
  const counted = measured(...photos.map(({ file }) => file)).map(({ plants }) =>
    sum(plants.map(({ traits }) => traits.pods ?? 0)),
  );
  const boxed = photos.map(({ truth }) => truth.length);
  return {
    plants: photos.length,
    podCountErrorPct: round(100 * mean(boxed.map((count, index) => Math.abs(counted[index] - count) / count)), 1),
    podTotalErrorPct: round(100 * (sum(counted) / sum(boxed) - 1), 1),
  };
}
