// A person's word over one trait of one photo.
import { minIndex } from 'd3-array';
import { z } from 'zod';
import { pointSchema } from '../annotation/annotation';
import { chordLength, distanceToSegment, lastOf, type Path } from '../geometry/path';
import { distance, interpolate } from '../geometry/point';
import { t } from '../translate';
import { traitName } from './trait-title';

export const overruleSchema = z.object({
  /** In a photo of several: the plant whose main stem passes within `reach` of this place. Null is the clearest or only one. */
  plant: z.object({ at: pointSchema, reach: z.number().positive() }).nullable(),
  trait: z.string().min(1).max(200),
  /** Null voids the trait. */
  value: z.number().min(0).max(1e6).nullable(),
  reason: z.string().trim().max(500),
});
export type Overrule = z.infer<typeof overruleSchema>;

/** Of the plant's height: it stays the same plant through any likely edit, and no neighbour lies as near. */
const SAME_PLANT = 0.1;

/** `mains` are the photo's main stems, or only their ends. */
export const plantMark = (mains: readonly Path[], index: number): Overrule['plant'] =>
  mains.length > 1
    ? { at: interpolate(mains[index][0], lastOf(mains[index]), 0.5), reach: SAME_PLANT * chordLength(mains[index]) }
    : null;

function ownerOf({ plant }: Overrule, mains: readonly Path[]): number | undefined {
  if (!plant) return 0;
  const gaps = mains.map((main) => distanceToSegment(plant.at, main[0], lastOf(main)));
  return Math.min(...gaps) <= plant.reach ? minIndex(gaps) : undefined;
}

/** A void holds for the model's values too, as an exclusion does. A typed value is a person's, and stays out of them. */
export const overrulesFor = (
  overrules: readonly Overrule[],
  mains: readonly Path[],
  index: number,
  isModel = false,
): Overrule[] => overrules.filter((each) => (each.value === null || !isModel) && ownerOf(each, mains) === index);

export const isSameTopic = (a: Overrule, b: Overrule): boolean =>
  a.trait === b.trait && (a.plant && b.plant ? distance(a.plant.at, b.plant.at) <= a.plant.reach : a.plant === b.plant);

export const withOverrule = (overrules: readonly Overrule[], added: Overrule): Overrule[] => [
  ...overrules.filter((each) => !isSameTopic(each, added)),
  added,
];

/** The stems are the branches and one, so they follow. */
export function overruled<Values extends object>(traits: Values, overrules: readonly Overrule[]): Values {
  if (overrules.length === 0) return traits;
  const values = Object.fromEntries(overrules.map(({ trait, value }) => [trait, value]));
  const stems = 'branches' in values && { stems: values.branches === null ? null : values.branches + 1 };
  return { ...traits, ...values, ...stems };
}

export const overruleText = ({ trait, value, reason }: Overrule): string =>
  t(value === null ? 'overrules.voided' : 'overrules.typed', { trait: traitName(trait), value }) +
  (reason && ` (${reason})`);
