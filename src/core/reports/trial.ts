import { groupsOf, mean } from '../numbers';
import type { Flag } from '../photo-result';
import { agreement, type Agreement } from '../statistics/agreement';
import { compareVarieties, type Comparison, type PlantValue } from '../statistics/variety-comparison';
import { isCount } from '../traits/trait-names';

export const TRIAL_SOURCES = ['model', 'reviewed', 'ruler'] as const;
export type TrialSource = (typeof TRIAL_SOURCES)[number];

/** A plant's values, which may be worked out only as they are asked for. */
export type TraitLookup = Pick<ReadonlyMap<string, number>, 'get'>;

/** A plant with its place in the trial and its values. */
export interface TrialPlant extends Omit<PlantValue, 'value' | 'variety'> {
  name: string;
  variety: string | null;
  /** Every repeat, by trait. */
  ruler: Map<string, number[]>;
  /** The median over its photos that are not excluded, from the model or from accepted labels. */
  fromPhotos: TraitLookup;
  photos: string[];
  /** The highest doubt in its photos, and all of their flags. */
  marksOf: () => { doubt: number | null; flags: Flag[] };
}

/** A run to set beside the one that is shown. */
export interface OtherRun<Plant> {
  /** The shown run's, then its own. */
  names: [string, string];
  valuesOf: (plant: Plant) => TraitLookup;
}

export interface TraitAccuracy extends Agreement {
  /** Plants with a ruler value but none from a photo. */
  unpaired: number;
  byVariety: { name: string; n: number; bias: number | null; mae: number | null }[];
  /** Worst first. */
  plants: {
    name: string;
    variety: string | null;
    ruler: number;
    photo: number;
    other?: number;
    photos: string[];
    doubt: number | null;
    flags: Flag[];
  }[];
  /** Two runs, each on the plants that both have measured. */
  runs?: ({ name: string } & Agreement)[];
}

export interface AccuracyReport {
  source: TrialSource;
  traits: Record<string, TraitAccuracy>;
  /** Plants with readings that are left out, as the model trained on them. */
  trainedOn: number;
}

export interface VarietyReport {
  source: TrialSource;
  traits: Record<string, Comparison & { source: TrialSource }>;
  plantsWithoutVariety: number;
}

type Compared = TrialPlant & { fromOther?: TraitLookup };

function traitAccuracy(plants: readonly Compared[], trait: string, runNames?: [string, string]): TraitAccuracy {
  const measured = plants.filter(({ ruler }) => ruler.has(trait));
  const pairs = measured.flatMap((plant) => {
    const photo = plant.fromPhotos.get(trait);
    return photo === undefined
      ? []
      : [{ plant, photo, other: plant.fromOther?.get(trait), ruler: plant.ruler.get(trait) ?? [] }];
  });
  const agreementOf = (some: typeof pairs): Agreement => ({
    ...agreement(some),
    ...(!isCount(trait) && { exactPct: null, withinOnePct: null }),
  });
  const common = pairs.filter(({ other }) => other !== undefined);
  return {
    ...agreementOf(pairs),
    runs: runNames && [
      { name: runNames[0], ...agreementOf(common) },
      { name: runNames[1], ...agreementOf(common.map((pair) => ({ ...pair, photo: pair.other ?? NaN }))) },
    ],
    unpaired: measured.length - pairs.length,
    byVariety: groupsOf(pairs, ({ plant }) => plant.variety).flatMap((own) => {
      const { n, bias, mae } = agreement(own);
      return own[0].plant.variety === null ? [] : [{ name: own[0].plant.variety, n, bias, mae }];
    }),
    plants: pairs
      .map(({ plant: { name, variety, photos, marksOf }, ruler, photo, other }) => ({
        name,
        variety,
        ruler: mean(ruler),
        photo,
        other,
        photos,
        ...marksOf(),
      }))
      .sort((a, b) => Math.abs(b.photo - b.ruler) - Math.abs(a.photo - a.ruler)),
  };
}

/** Those of the photos' traits that the ruler has too. */
export const accuracyTraits = (plants: readonly TrialPlant[], photoTraits: readonly string[]): string[] =>
  photoTraits.filter((trait) => plants.some(({ ruler }) => ruler.has(trait)));

/** One pair a plant, for each of these traits. */
export function accuracyReport<Plant extends TrialPlant>(
  plants: readonly Plant[],
  source: TrialSource,
  traits: readonly string[],
  other?: OtherRun<Plant>,
): Omit<AccuracyReport, 'trainedOn'> {
  const measured = plants.filter(({ ruler }) => ruler.size > 0);
  const compared = other ? measured.map((plant) => ({ ...plant, fromOther: other.valuesOf(plant) })) : measured;
  return {
    source,
    traits: Object.fromEntries(traits.map((trait) => [trait, traitAccuracy(compared, trait, other?.names)])),
  };
}

export interface VarietyTrait {
  trait: string;
  /** A breeder's own traits always come from the ruler. */
  source: TrialSource;
}

/** Those that some plant with a variety has a value of. */
export function varietyTraits(
  plants: readonly TrialPlant[],
  source: TrialSource,
  photoTraits: readonly string[],
): VarietyTrait[] {
  const names = new Set(photoTraits);
  for (const { ruler } of plants) for (const trait of ruler.keys()) names.add(trait);
  return [...names]
    .map((trait) => ({ trait, source: photoTraits.includes(trait) ? source : 'ruler' }))
    .filter(({ trait, source: from }) =>
      plants.some(
        (plant) =>
          plant.variety !== null && (from === 'ruler' ? plant.ruler : plant.fromPhotos).get(trait) !== undefined,
      ),
    );
}

export function varietyReport(
  plants: readonly TrialPlant[],
  source: TrialSource,
  traits: readonly VarietyTrait[],
  checks: readonly string[],
): VarietyReport {
  const compared = traits.map(({ trait, source: from }) => {
    const values: PlantValue[] = [];
    for (const { environment, block, plot, variety, ruler, fromPhotos } of plants) {
      const value = from === 'ruler' ? mean(ruler.get(trait) ?? []) : (fromPhotos.get(trait) ?? NaN);
      if (variety !== null && !Number.isNaN(value)) values.push({ environment, block, plot, variety, value });
    }
    return [trait, { source: from, ...compareVarieties(values, checks) }] as const;
  });
  return {
    source,
    traits: Object.fromEntries(compared),
    plantsWithoutVariety: plants.filter(({ variety }) => variety === null).length,
  };
}
