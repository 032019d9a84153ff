import { round } from './numbers';
import { FLAGS, type CountResult, type PhotoResult } from './photo-result';
import { levelPlant } from './scale/level-plant';
import { groundOf, scaleOf, type Scale, type ScaleSource } from './scale/scale';
import { taskOf } from './tasks/definitions';
import { densityMap, type DensityMap } from './tasks/density';
import { countedTraits, countsOf, type Classes } from './traits/counted-traits';
import { soybeanTraits, type Plant, type Protocol, type Traits } from './traits/soybean-traits';

/** A soybean plant's, or a counting task's. */
export type TraitValues = Partial<Traits> & Partial<Record<string, Traits[keyof Traits]>>;

export type Measurement = Scale &
  (
    | { kind: 'skeleton'; plants: (Plant & { traits: TraitValues })[] }
    | { kind: 'count'; traits: TraitValues; density?: DensityMap }
  );

export const measuredPlants = (measurement: Measurement | null): (Plant & { traits: TraitValues })[] =>
  measurement?.kind === 'skeleton' ? measurement.plants : [];

function count(result: CountResult, source: ScaleSource, classes: Classes): Measurement {
  const { detections, flags } = result;
  const { pxPerCm, areaM2 } = groundOf(result, source);
  const { mapped } = taskOf(classes.task);
  return {
    kind: 'count',
    pxPerCm: pxPerCm && round(pxPerCm, 4),
    flags,
    traits: countedTraits(countsOf(detections), areaM2, classes),
    density: mapped
      ? densityMap(
          detections.filter(({ label }) => label === mapped),
          result,
          pxPerCm,
        )
      : undefined,
  };
}

export function measure(result: PhotoResult, source: ScaleSource, protocol: Protocol & Classes): Measurement {
  if (result.kind === 'count') return count(result, source, protocol);
  const scale = scaleOf(result.marks, source);
  const { pxPerCm, flags, card } = scale;
  return {
    kind: 'skeleton',
    ...scale,
    flags: FLAGS.filter((flag) => flags.includes(flag) || result.flags.includes(flag)),
    plants: result.plants.map((plant) => ({
      ...plant,
      traits: { ...soybeanTraits(levelPlant(plant, card), pxPerCm, protocol) },
    })),
  };
}
