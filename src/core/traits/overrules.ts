// A person's word over one trait of one photo.
import { z } from 'zod';
import { t } from '../translate';
import { traitName } from './trait-title';

export const overruleSchema = z.object({
  /** The plant's place in its row, from 0. */
  plant: z.int().min(0),
  trait: z.string().min(1).max(200),
  /** Null voids the trait. */
  value: z.number().min(0).max(1e6).nullable(),
  reason: z.string().trim().max(500),
});
export type Overrule = z.infer<typeof overruleSchema>;

/** A void holds for the model's values too, as an exclusion does. A typed value is a person's, and stays out of them. */
export const overrulesFor = (overrules: readonly Overrule[], plant: number, isModel = false): Overrule[] =>
  overrules.filter((each) => each.plant === plant && (each.value === null || !isModel));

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
