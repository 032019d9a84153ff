import { NODE } from '../detection';
import { plantsOfLabels, type Analysis, type Findings, type Size } from '../findings';
import { chordLength, lastOf, type Path } from '../geometry/path';
import { headingDeg, type Point } from '../geometry/point';
import { mean, round } from '../numbers';
import type { Summary } from '../project';
import { MOST_BRANCH_BOXES, MOST_NODES } from '../skeleton/build-skeleton';
import { partsOf } from '../skeleton/parts';
import { taskOf } from '../tasks';
import type { TaskName } from '../tasks/task';
import { countsOf } from '../traits/counted-traits';
import { NO_CHOICES, type Label, type ScaleCorrection, type Sheet } from './review';
import { checksumOf, skeletonsOfSheet } from './sheet-skeletons';

/** All that is known of a photo, from the model and from a person. */
export interface Evidence extends Size {
  task: TaskName;
  prediction: Analysis | null;
  review: Sheet | null;
  correction: ScaleCorrection;
}

export const discOf = ({ prediction, review, correction }: Evidence): Findings['disc'] =>
  correction.disc ?? prediction?.disc ?? review?.choices.disc ?? 'none';

export function modelFindings(evidence: Evidence): Analysis | null {
  return evidence.prediction && { ...evidence.prediction, disc: discOf(evidence) };
}

/** What a sheet's labels measure. Too many for any plant is a flag here, not an error, so that no edit is ever refused. */
export function sheetFindings(evidence: Evidence, sheet: Sheet): Analysis {
  const { labels, accepted } = sheet;
  const { width, height, prediction } = evidence;
  if (!taskOf(evidence.task).hasSkeleton)
    return { width, height, disc: 'none', detections: labels, plants: [], flags: [] };
  const { nodes, boxes } = partsOf(labels);
  const { plants, flags } =
    nodes.length > MOST_NODES || boxes.length > MOST_BRANCH_BOXES
      ? { plants: [], flags: ['tooManyShapes' as const] }
      : plantsOfLabels(labels, evidence, skeletonsOfSheet(sheet));
  const blur = prediction?.flags.filter((flag) => flag === 'blur') ?? [];
  const isSettled = (flag: string): boolean => accepted && flag === 'doubtfulBase';
  return {
    width,
    height,
    disc: discOf({ ...evidence, review: sheet }),
    detections: labels,
    plants,
    flags: [...flags, ...blur].filter((flag) => !isSettled(flag)),
  };
}

/** Each node's parent, by place. */
function parentsIn(plants: readonly { stems: readonly Path[] }[]): Map<string, Point> {
  return new Map(
    plants.flatMap(({ stems }) =>
      stems.flatMap((stem) => stem.slice(1).map((node, at) => [node.join(), stem[at]] as const)),
    ),
  );
}

/**
 * A prediction as a sheet to edit. Where boxes and points alone would join differently, the model's links become choices,
 * so that moving one node does not rearrange the rest of the plant.
 */
export function sheetOfPrediction(evidence: Evidence, newId: () => string): Sheet {
  const { prediction } = evidence;
  const labels = (prediction?.detections ?? []).map((detection): Label => ({ ...detection, id: newId() }));
  const plants = prediction?.plants ?? [];
  if (plants.length === 0) return { labels, choices: NO_CHOICES, accepted: false };
  const ids = new Map(labels.filter(({ label }) => label === NODE).map(({ cx, cy, id }) => [[cx, cy].join(), id]));
  const idsOf = (places: Point[]): string[] => places.flatMap((place) => ids.get(place.join()) ?? []);
  const mains = plants.map(({ stems }) => stems[0]);
  const sheet: Sheet = {
    labels,
    choices: { ...NO_CHOICES, growthDeg: round(headingDeg(mains[0][0], lastOf(mains[0])), 1) },
    accepted: false,
  };
  let joined = sheetFindings(evidence, sheet).plants;
  const unmatched = (pick: (main: Path) => Point): Point[] => {
    const found = joined.map(({ stems }) => pick(stems[0]).join());
    return mains.map(pick).filter((place) => !found.includes(place.join()));
  };
  sheet.choices.bases = idsOf(unmatched((main) => main[0]));
  if (sheet.choices.bases.length > 0) joined = sheetFindings(evidence, sheet).plants;
  const found = parentsIn(joined);
  const differing = [...parentsIn(plants)].filter(([child, parent]) => found.get(child)?.join() !== parent.join());
  sheet.choices.links = Object.fromEntries(
    differing.map(([child, parent]) => [ids.get(child) ?? '', ids.get(parent.join()) ?? '']),
  );
  if (differing.length > 0) joined = sheetFindings(evidence, sheet).plants;
  sheet.choices.onMainStem = idsOf(unmatched(lastOf));
  // The published search's stems are no tree, and cannot stand.
  if (!plants[0].published)
    sheet.choices.predicted = { plants: plants.map(({ stems }) => stems), checksum: checksumOf(sheet) };
  return sheet;
}

export function summaryOf(findings: Analysis, task: TaskName): Summary {
  const { hasSkeleton } = taskOf(task);
  const scores = findings.detections.flatMap(({ label, score }) =>
    (label === NODE || !hasSkeleton) && score !== undefined ? [score] : [],
  );
  const { stems, doubt } = findings.plants.at(0) ?? {};
  return {
    disc: findings.disc,
    flags: findings.flags,
    plant: stems && {
      heightPx: round(chordLength(stems[0]), 2),
      nodes: stems.flat().length - stems.length + 1,
      branches: stems.length - 1,
      doubt,
    },
    nodeScore: scores.length > 0 ? round(mean(scores), 3) : undefined,
    counts: hasSkeleton ? undefined : countsOf(findings.detections),
  };
}
