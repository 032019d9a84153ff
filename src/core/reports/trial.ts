import { groupsOf, mean } from '../numbers';
import { isCount, isMeasuredTrait, MEASURED_TRAITS, type MeasuredTrait } from '../sheets/columns';
import { agreement, type Agreement } from '../statistics/agreement';
import { compareVarieties, type Comparison, type PlantValue } from '../statistics/variety-comparison';

export const TRIAL_SOURCES = ['model', 'reviewed', 'ruler'] as const;
export type TrialSource = (typeof TRIAL_SOURCES)[number];

/** A plant with its place in the trial and its values. */
export interface TrialPlant extends Omit<PlantValue, 'value' | 'variety'> {
  name: string;
  variety: string | null;
  /** Every repeat, by trait. */
  ruler: Map<string, number[]>;
  /** The median over its photos that are not excluded, from the model or from accepted labels. */
  fromPhotos: Partial<Record<MeasuredTrait, number>>;
  photos: string[];
}

export interface TraitAccuracy extends Agreement {
  /** Plants with a ruler value but none from a photo. */
  unpaired: number;
  byVariety: { name: string; n: number; bias: number | null; mae: number | null }[];
  /** Worst first. */
  plants: { name: string; variety: string | null; ruler: number; photo: number; photos: string[] }[];
}

export interface AccuracyReport {
  source: TrialSource;
  traits: Partial<Record<MeasuredTrait, TraitAccuracy>>;
}

export interface VarietyReport {
  source: TrialSource;
  /** A breeder's own traits always come from the ruler. */
  traits: Record<string, Comparison & { source: TrialSource }>;
  plantsWithoutVariety: number;
}

function traitAccuracy(plants: readonly TrialPlant[], trait: MeasuredTrait): TraitAccuracy {
  const measured = plants.filter(({ ruler }) => ruler.has(trait));
  const pairs = measured.flatMap((plant) => {
    const photo = plant.fromPhotos[trait];
    return photo === undefined ? [] : [{ plant, photo, ruler: plant.ruler.get(trait) ?? [] }];
  });
  return {
    ...agreement(pairs),
    ...(!isCount(trait) && { exactPct: null, withinOnePct: null }),
    unpaired: measured.length - pairs.length,
    byVariety: groupsOf(pairs, ({ plant }) => plant.variety).flatMap((own) => {
      const { n, bias, mae } = agreement(own);
      return own[0].plant.variety === null ? [] : [{ name: own[0].plant.variety, n, bias, mae }];
    }),
    plants: pairs
      .map(({ plant: { name, variety, photos }, ruler, photo }) => ({
        name,
        variety,
        ruler: mean(ruler),
        photo,
        photos,
      }))
      .sort((a, b) => Math.abs(b.photo - b.ruler) - Math.abs(a.photo - a.ruler)),
  };
}

/** One pair a plant, for each trait that the ruler has. */
export function accuracyReport(plants: readonly TrialPlant[], source: TrialSource): AccuracyReport {
  const traits = MEASURED_TRAITS.filter((trait) => plants.some(({ ruler }) => ruler.has(trait)));
  return { source, traits: Object.fromEntries(traits.map((trait) => [trait, traitAccuracy(plants, trait)])) };
}

export function varietyReport(
  plants: readonly TrialPlant[],
  source: TrialSource,
  checks: readonly string[],
): VarietyReport {
  const ownTraits = new Set(
    plants.flatMap(({ ruler }) => [...ruler.keys()]).filter((trait) => !isMeasuredTrait(trait)),
  );
  const traits = [...MEASURED_TRAITS, ...ownTraits].flatMap((trait) => {
    const isFromPhotos = source !== 'ruler' && isMeasuredTrait(trait);
    const values = plants.flatMap(({ environment, block, plot, variety, ruler, fromPhotos }) => {
      const value = isFromPhotos ? (fromPhotos[trait] ?? NaN) : mean(ruler.get(trait) ?? []);
      return variety === null || Number.isNaN(value) ? [] : [{ environment, block, plot, variety, value }];
    });
    return values.length > 0
      ? [[trait, { source: isFromPhotos ? source : 'ruler', ...compareVarieties(values, checks) }] as const]
      : [];
  });
  return {
    source,
    traits: Object.fromEntries(traits),
    plantsWithoutVariety: plants.filter(({ variety }) => variety === null).length,
  };
}
