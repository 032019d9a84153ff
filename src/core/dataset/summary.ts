import type { SplitName, SplitPlan } from './split';

/** COCO's: a box's area in the photo's own pixels is under 32², under 96², or more. */
export const SIZE_CLASSES = ['small', 'medium', 'large'] as const;
export const SIZE_LIMITS_PX = [32, 96];

/** `unplaced` is all of a project that has no split. */
export type BySplit = Record<SplitName | 'unplaced', number>;
export const noneBySplit = (): BySplit => ({ train: 0, test: 0, validation: 0, unplaced: 0 });
export const totalOf = (counts: BySplit): number => counts.train + counts.test + counts.validation + counts.unplaced;

export interface ClassSummary {
  name: string;
  shapes: BySplit;
  photos: number;
  /** Shapes, in the order of `SIZE_CLASSES`. */
  sizes: number[];
}

/** Of the accepted photos, but for `unreviewed` and `excluded`. */
export interface DatasetSummary {
  plan: SplitPlan | null;
  photos: BySplit;
  plants: BySplit;
  classes: ClassSummary[];
  varieties: { name: string; photos: BySplit }[];
  /** With nothing on them. */
  empty: number;
  nearDuplicates: number;
  unreviewed: number;
  excluded: number;
}
