import type { ScaleCorrection, SignedReview } from './annotation/annotation';
import { labelsOf } from './annotation/labels';
import type { PLACES } from './sheets/parse-sheet';
import { traitName } from './traits/trait-title';
import { t } from './translate';

/** What is not known is empty. */
export type Place = Record<(typeof PLACES)[number], string>;

/** One project's side of something that two projects can disagree on. */
export type Side =
  | { kind: 'labels'; review: SignedReview }
  | { kind: 'scale'; correction: ScaleCorrection }
  | { kind: 'exclusion'; reason: string | null }
  | { kind: 'plants'; names: string[] }
  | { kind: 'place'; place: Place }
  | { kind: 'reading'; trait: string; repeat: number; value: number | null };

export interface Conflict {
  id: string;
  /** The photo's or the plant's name. */
  subject: string;
  /** The other project's name. */
  source: string;
  what: string;
  ours: string;
  theirs: string;
}

export interface MergeCounts {
  photos: number;
  reviews: number;
  plants: number;
  readings: number;
  conflicts: number;
  /** Photos whose files the other project lacks, or has damaged. */
  missing: string[];
}

export const whatDiffers = (side: Side): string =>
  side.kind === 'reading'
    ? t('plants.repeat', { trait: traitName(side.trait), repeat: side.repeat })
    : t(`merge.kinds.${side.kind}`);

export function sideText(side: Side | null): string {
  switch (side?.kind) {
    case 'labels': {
      const { reviewer: who, reviewedAt } = side.review;
      return t('merge.labels', { count: labelsOf(side.review).length, who, when: reviewedAt.slice(0, 10) });
    }
    case 'scale':
      return side.correction.pxPerCm
        ? t('scale.value', { value: side.correction.pxPerCm.toFixed(2) })
        : t('merge.disc', { px: side.correction.disc?.w.toFixed(1) ?? '–' });
    case 'exclusion':
      return side.reason ?? t('merge.included');
    case 'plants':
      return side.names.join(', ');
    case 'place':
      return Object.values(side.place).filter(Boolean).join(' · ');
    case 'reading':
      return String(side.value ?? t('missing.notMeasured'));
    default:
      return t('missing.notMeasured');
  }
}
