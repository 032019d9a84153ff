import { scaleOf, type Flag } from '../findings';
import { round, sum } from '../numbers';
import type { PhotoRow } from '../project';

export type Reason =
  | { kind: 'flag'; flag: Flag }
  | { kind: 'lowScores'; score: number }
  | { kind: 'heightsDisagree' | 'rulerGap'; percent: number }
  | { kind: 'branchesDisagree' };

export interface Doubt {
  heightCm: number | null;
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
  tooManyShapes: 4,
  cutByFrame: 3,
  doubtfulBase: 3,
  blur: 3,
  severalPlants: 2,
  tiltedCamera: 2,
  strayNodes: 1.5,
  emptyBranch: 1.5,
  notMeasured: 0,
  noDiscDiameter: 0,
};
const LOW_SCORE = 0.55;
/** Heights further apart than this are more than measuring noise. */
const GAP_PERCENT = 4;

function weightOf(reason: Reason): number {
  if (reason.kind === 'flag') return FLAG_WEIGHTS[reason.flag];
  if (reason.kind === 'lowScores') return 1 + 10 * (LOW_SCORE - reason.score);
  return reason.kind === 'branchesDisagree' ? 1.5 : Math.min(5, (2 * reason.percent) / GAP_PERCENT);
}

/** The missing diameter is the project's affair, not one photo's. */
function scaled({ summary, correction }: PhotoRow, discCm: number | null): Pick<Doubt, 'heightCm' | 'flags'> {
  if (!summary) return { heightCm: null, flags: [] };
  const { pxPerCm, flags } = scaleOf(summary.disc, { discCm, pxPerCm: correction.pxPerCm });
  return {
    heightCm: summary.plant && pxPerCm ? summary.plant.heightPx / pxPerCm : null,
    flags: [...flags, ...summary.flags].filter((flag) => flag !== 'noDiscDiameter'),
  };
}

const gapPercent = (height: number | null, other: number | null): number =>
  height && other ? round((100 * Math.abs(height - other)) / other, 0) : 0;

/** Why a person should look at a photo. `plantPhotos` are all the photos of its plant. */
export function doubtOf(photo: PhotoRow, plantPhotos: readonly PhotoRow[], discCm: number | null): Doubt {
  const { heightCm, flags } = scaled(photo, discCm);
  const others = plantPhotos.filter(
    ({ id, status, summary }) => id !== photo.id && status !== 'excluded' && summary?.plant,
  );
  const { nodeScore = 1, plant } = photo.summary ?? {};
  const apart = Math.max(0, ...others.map((other) => gapPercent(heightCm, scaled(other, discCm).heightCm)));
  const offRuler = gapPercent(heightCm, photo.rulerHeightCm);

  const reasons = flags.map((flag): Reason => ({ kind: 'flag', flag }));
  if (nodeScore < LOW_SCORE) reasons.push({ kind: 'lowScores', score: round(nodeScore, 2) });
  if (apart > GAP_PERCENT) reasons.push({ kind: 'heightsDisagree', percent: apart });
  if (plant && others.some(({ summary }) => summary?.plant?.branches !== plant.branches))
    reasons.push({ kind: 'branchesDisagree' });
  if (offRuler > GAP_PERCENT) reasons.push({ kind: 'rulerGap', percent: offRuler });
  reasons.sort((a, b) => weightOf(b) - weightOf(a));

  const settled = { waiting: -1, accepted: -2, excluded: -3, predicted: undefined, edited: undefined }[photo.status];
  return { heightCm, flags, reasons, weight: settled ?? sum(reasons.map(weightOf)) + 1 - nodeScore };
}
