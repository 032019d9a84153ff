import { z } from 'zod';
import { FORMAT_NAMES } from '../formats/label-file';
import type { Tally } from '../formats/notes';
import type { FileProblem } from '../project';
import { MOST_COPIES, OPERATIONS } from './augment';
import { planSchema, type SplitName, type SplitPlan } from './split';

export const exportRequestSchema = z.object({
  format: z.enum(FORMAT_NAMES),
  /** What differs from the project's split. Null gives one undivided set. */
  split: planSchema.partial().nullable(),
  /** Augmented copies of each training photo. */
  copies: z.int().min(0).max(MOST_COPIES),
  operations: z.array(z.enum(OPERATIONS)).min(1),
  /** Also photos that no person has accepted, with the labels that the window shows. */
  unreviewed: z.boolean(),
});
export type ExportRequest = z.infer<typeof exportRequestSchema>;

export interface ExportResult {
  folder: string;
  plan: SplitPlan | null;
  photos: number;
  parts: Record<SplitName, number> | null;
  copies: number;
  shapes: number;
  /** Photos that were left out as not reviewed. */
  unreviewed: number;
  notes: Tally;
  problems: FileProblem[];
}
