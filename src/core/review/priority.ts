import { round, sum } from '../numbers';
import type { Flag } from '../photo-result';
import { mainStemsIn, traitsOfValues } from '../pixel-values';
import type { PhotoRow, Settings } from '../project';
import { taskOf } from '../tasks/definitions';
import { overruled, overrulesFor } from '../traits/overrules';
import { t } from '../translate';

export type Reason =
  | { kind: 'flag'; flag: Flag }
  | { kind: 'lowScores'; score: number }
  | { kind: 'photosDisagree' | 'rulerGap' | 'unsureSkeleton'; percent: number }
  | { kind: 'branchesDisagree' | 'stray' | 'lanesDiffer' };

export interface ReviewPriority {
  /** The task's first trait: the height in cm, or a count. */
  headline: number | null;
  flags: Flag[];
  /** The weightiest first. */
  reasons: Reason[];
  /** For ranking only. A photo that a person has settled, or that is not measured yet, has less than any other. */
  weight: number;
}

const FLAG_WEIGHTS: Record<Flag, number> = {
  noPlant: 5,
  noDisc: 4,
  severalDiscs: 4,
  doubtfulScale: 4,
  unfamiliar: 4,
  touchingPlants: 4,
  tooManyShapes: 4,
  cutByFrame: 3,
  doubtfulBase: 3,
  coveredTip: 3,
  blur: 3,
  severalPlants: 2,
  tiltedCamera: 2,
  strayNodes: 1.5,
  emptyBranch: 1.5,
  notMeasured: 0,
  draft: 0,
  noDiscDiameter: 0,
};
/** These need no mention beside the flag that says more. */
const SAID_BY: Partial<Record<Flag, Flag>> = { severalDiscs: 'doubtfulScale', unfamiliar: 'blur' };
const LOW_SCORE = 0.55;
/** A skeleton's doubt weighs this much when it is certain, and is given as a reason from `UNSURE` on. */
const [DOUBT_WEIGHT, UNSURE] = [10, 0.3];
/** Values further apart than this are more than measuring noise. */
const GAP_PERCENT = 4;

function weightOf(reason: Reason): number {
  if (reason.kind === 'flag') return FLAG_WEIGHTS[reason.flag];
  if (reason.kind === 'lowScores') return 1 + 10 * (LOW_SCORE - reason.score);
  if (reason.kind === 'unsureSkeleton') return (DOUBT_WEIGHT * reason.percent) / 100;
  return 'percent' in reason ? Math.min(5, (2 * reason.percent) / GAP_PERCENT) : 1.5;
}

const firstPlant = ({ values }: PhotoRow) => (values?.kind === 'skeleton' ? values.plants.at(0) : undefined);

/** The missing diameter is the project's affair, not one photo's. */
function scaled(photo: PhotoRow, settings: Settings): Pick<ReviewPriority, 'headline' | 'flags'> {
  const { values, task } = photo;
  if (!values) return { headline: null, flags: [] };
  const { traits, flags } = traitsOfValues(values, photo, settings);
  return {
    headline:
      overruled(traits.at(0) ?? {}, overrulesFor(photo.overrules, mainStemsIn(values), 0))[taskOf(task).traits[0]] ??
      null,
    flags: flags.filter((flag) => flag !== 'noDiscDiameter'),
  };
}

const gapPercent = (value: number | null, other: number | null): number =>
  value !== null && other ? round((100 * Math.abs(value - other)) / other, 0) : 0;

/** Why a person should look at a photo. `plantPhotos` are all the photos of its plant. */
export function priorityOf(photo: PhotoRow, plantPhotos: readonly PhotoRow[], settings: Settings): ReviewPriority {
  const { headline, flags } = scaled(photo, settings);
  const others = plantPhotos.filter(
    (other) =>
      other.id !== photo.id &&
      other.task === photo.task &&
      other.status !== 'excluded' &&
      other.status !== 'deleted' &&
      (firstPlant(other) ?? other.values?.kind === 'count'),
  );
  const [nodeScore, plant] = [photo.values?.meanScore ?? 1, firstPlant(photo)];
  const apart = Math.max(0, ...others.map((other) => gapPercent(headline, scaled(other, settings).headline)));
  const offRuler = gapPercent(headline, photo.byHand);

  const reasons = flags
    .filter((flag) => !flags.some((other) => other === SAID_BY[flag]))
    .map((flag): Reason => ({ kind: 'flag', flag }));
  // Each counting model has its own usual score, which serves to rank its photos but sets no limit.
  if (plant && nodeScore < LOW_SCORE) reasons.push({ kind: 'lowScores', score: round(nodeScore, 2) });
  const doubt = plant?.doubt ?? 0;
  if (doubt >= UNSURE) reasons.push({ kind: 'unsureSkeleton', percent: round(100 * doubt, 0) });
  if (apart > GAP_PERCENT) reasons.push({ kind: 'photosDisagree', percent: apart });
  if (plant && others.some((other) => firstPlant(other)?.stems !== plant.stems))
    reasons.push({ kind: 'branchesDisagree' });
  if (photo.lanes && photo.values?.kind === 'count' && photo.values.lanes?.[photo.lanes].length !== photo.laneCount)
    reasons.push({ kind: 'lanesDiffer' });
  if (photo.isStray) reasons.push({ kind: 'stray' });
  if (offRuler > GAP_PERCENT) reasons.push({ kind: 'rulerGap', percent: offRuler });
  reasons.sort((a, b) => weightOf(b) - weightOf(a));

  const settled = { waiting: -1, accepted: -2, excluded: -3, deleted: -4, predicted: undefined, edited: undefined }[
    photo.status
  ];
  const unspoken = (doubt < UNSURE ? DOUBT_WEIGHT * doubt : 0) + 1 - nodeScore;
  return { headline, flags, reasons, weight: settled ?? sum(reasons.map(weightOf)) + unspoken };
}

export const nameOfReason = (reason: Reason): string =>
  reason.kind === 'flag' ? t(`flags.${reason.flag}.name`) : t(`reasons.${reason.kind}`, { replace: reason });
