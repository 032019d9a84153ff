import type { Annotation, ScaleCorrection, SignedReview } from './annotation/annotation';
import { labelsOf } from './annotation/labels';
import { plantsOf } from './annotation/stems';
import { chordLength } from './geometry/path';
import type { Size } from './photo-result';
import type { PLACES } from './sheets/parse-sheet';
import { overruleText, type Overrule } from './traits/overrules';
import { traitName } from './traits/trait-title';
import { t } from './translate';

/** What is not known is empty. */
export type Place = Record<(typeof PLACES)[number], string>;

/** One project's side of something that two projects can disagree on. */
export type Side =
  | { kind: 'labels'; review: SignedReview }
  | { kind: 'scale'; correction: ScaleCorrection }
  | { kind: 'exclusion'; reason: string | null }
  | { kind: 'overrule'; overrule: Overrule }
  /** `ids` are those of their plants, as ours has them. */
  | { kind: 'plants'; names: string[]; ids?: string[] }
  /** Their plant of the same name, in another place. It is held back with its photos, and may be another plant. */
  | { kind: 'namesake'; place: Place; plantId: string }
  | { kind: 'place'; place: Place }
  | { kind: 'reading'; trait: string; repeat: number; value: number | null };

/** Only namesakes can both be kept. */
export const VERDICTS = ['ours', 'theirs', 'both'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** Both sides' labels on one photo. */
export type ConflictPictures = (Size & { photoId: string; ours: Annotation; theirs: Annotation }) | null;

export interface Conflict {
  id: string;
  kind: Side['kind'];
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
      const stems = plantsOf(side.review.nodes).at(0);
      const facts = stems
        ? [
            t('units.px', { value: Math.round(chordLength(stems[0].path)) }),
            t('photos.branches', { count: stems.length - 1 }),
          ]
        : [];
      return [
        ...facts,
        t('merge.labels', { count: labelsOf(side.review).length, who, when: reviewedAt.slice(0, 10) }),
      ].join(' · ');
    }
    case 'scale': {
      const { pxPerCm, disc, discCm, cmPerPx, trustsCard } = side.correction;
      if (pxPerCm) return t('scale.value', { value: pxPerCm.toFixed(2) });
      const facts = [
        disc && t('merge.disc', { px: disc.w.toFixed(1) }),
        trustsCard && t('scale.fromCard'),
        discCm && t('scale.fromDisc', { discCm }),
        cmPerPx && t('scale.fromGround', { cmPerPx }),
      ];
      return facts.filter(Boolean).join(', ') || t('merge.projectScale');
    }
    case 'overrule':
      return overruleText(side.overrule);
    case 'exclusion':
      return side.reason ?? t('merge.included');
    case 'plants':
      return side.names.join(', ');
    case 'place':
    case 'namesake':
      return Object.values(side.place).filter(Boolean).join(' · ');
    case 'reading':
      return String(side.value ?? t('missing.notMeasured'));
    default:
      return t('missing.notMeasured');
  }
}
