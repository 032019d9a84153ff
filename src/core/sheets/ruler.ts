import { z } from 'zod';
import { median } from '../numbers';
import { isCount, isMeasuredTrait } from '../traits/trait-names';

/** A median height outside these is not in centimetres, and a single one is likely a typo. */
export const USUAL_HEIGHTS_CM = [5, 250];
/** Repeats of one plant that differ by more than this share are more than a ruler's error. */
const REPEAT_GAP = 0.08;

/** A null value clears the reading. */
export const readingSchema = z.object({
  plantId: z.uuid(),
  trait: z.string().min(1).max(200),
  repeat: z.int().min(1).max(1000),
  value: z.number().nullable(),
});
export type Reading = z.infer<typeof readingSchema>;

export interface PlantRow {
  id: string;
  name: string;
  variety: string | null;
  /** Site, year, block and plot, as far as they are known. */
  place: string[];
  isPlanned: boolean;
  photos: number;
  readings: Omit<Reading, 'plantId'>[];
}

export function likelyTypo(
  trait: string,
  value: number,
  repeats: readonly number[],
): 'unusualHeight' | 'notWhole' | 'unlikeRepeats' | undefined {
  if (trait === 'heightCm' && (value < USUAL_HEIGHTS_CM[0] || value > USUAL_HEIGHTS_CM[1])) return 'unusualHeight';
  if (isMeasuredTrait(trait) && isCount(trait) && !Number.isInteger(value)) return 'notWhole';
  return Math.abs(value - median(repeats)) * (repeats.length === 2 ? 2 : 1) > REPEAT_GAP * Math.abs(median(repeats))
    ? 'unlikeRepeats'
    : undefined;
}
