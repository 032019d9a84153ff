import { group } from 'd3-array';
import type { Detection } from '../detection';
import { quantile } from '../numbers';
import { scoreDetections, type ClassScore, type DetectionScore, type Tally } from '../scoring/detection-score';
import { scoreOf } from '../scoring/match-boxes';
import { mistakesIn, scoreNodes, type PhotoComparison } from '../scoring/mistakes';

export interface ReportedPhoto extends PhotoComparison {
  id: string;
  name: string;
  tags: readonly string[];
}

export type GroupScore = Omit<DetectionScore, 'classes'>;

export interface DetectionReport extends GroupScore {
  iou: number;
  minScore: number;
  classes: Record<string, Omit<ClassScore, 'label'>>;
  /** Soybean's, paired by distance. */
  nodes: Tally | null;
  bySize: Partial<Record<SizeClass, GroupScore>>;
  /** Thirds of the photos, by their number of true boxes. */
  byDensity: (GroupScore & { least: number; most: number })[];
  byTag: Record<string, GroupScore>;
  /** Those with mistakes, worst first. */
  worst: { id: string; name: string; missed: number; wrong: number }[];
}

/** COCO's, by the side of a square of the same area, in pixels. As there, a box on a limit is in both classes. */
const SIZE_CLASSES = { small: [0, 32], medium: [32, 96], large: [96, Infinity] };
export type SizeClass = keyof typeof SIZE_CLASSES;

function thirdsOf(photos: readonly ReportedPhoto[]): ReportedPhoto[][] {
  const sorted = photos.toSorted((a, b) => a.truth.length - b.truth.length);
  const counts = sorted.map(({ truth }) => truth.length);
  const limits = [1 / 3, 2 / 3].map((share) => quantile(counts, share));
  return [...group(sorted, ({ truth }) => limits.filter((limit) => truth.length > limit).length).values()];
}

export function detectionReportOf(photos: readonly ReportedPhoto[], iou: number, minScore: number): DetectionReport {
  const scoring = { leastIou: iou, threshold: () => minScore };
  const group = (some: readonly ReportedPhoto[], counts?: (box: Detection) => boolean): GroupScore => {
    const { classes: _, ...score } = scoreDetections(some, { ...scoring, counts });
    return score;
  };
  const { classes, ...all } = scoreDetections(photos, scoring);
  const sure =
    minScore === 0
      ? photos
      : photos.map((photo) => ({ ...photo, found: photo.found.filter((box) => scoreOf(box) >= minScore) }));
  const sizes = Object.entries(SIZE_CLASSES).map(
    ([name, [least, most]]) => [name, group(photos, ({ w, h }) => w * h >= least ** 2 && w * h <= most ** 2)] as const,
  );
  const tags = [...new Set(photos.flatMap((photo) => photo.tags))].sort();
  return {
    iou,
    minScore,
    ...all,
    classes: Object.fromEntries(classes.map(({ label, ...score }) => [label, score])),
    nodes: photos.some(({ heightPx }) => heightPx !== undefined) ? scoreNodes(sure) : null,
    bySize: Object.fromEntries(sizes.filter(([, { right, wrong, missed }]) => right + wrong + missed > 0)),
    byDensity: thirdsOf(photos).map((some) => ({
      least: some[0].truth.length,
      most: some[some.length - 1].truth.length,
      ...group(some),
    })),
    byTag: Object.fromEntries(tags.map((tag) => [tag, group(photos.filter((photo) => photo.tags.includes(tag)))])),
    worst: sure
      .map((photo) => {
        const { missed, wrong } = mistakesIn(photo, iou);
        return { id: photo.id, name: photo.name, missed: missed.length, wrong: wrong.length };
      })
      .filter(({ missed, wrong }) => missed + wrong > 0)
      .sort((a, b) => b.missed + b.wrong - a.missed - a.wrong),
  };
}
