import { round } from './numbers';
import { FLAGS, type CountResult, type Disc, type Flag, type PhotoResult, type Size } from './photo-result';
import { taskOf } from './tasks/definitions';
import { densityMap, type DensityMap } from './tasks/density';
import { countedTraits, countsOf, type Classes } from './traits/counted-traits';
import { soybeanTraits, type Plant, type Protocol, type Traits } from './traits/soybean-traits';

export interface ScaleSource {
  discCm?: number | null;
  /** The ground resolution, for the tasks that have no disc. */
  cmPerPx?: number | null;
  /** Overrules both. */
  pxPerCm?: number | null;
}

/** A soybean plant's, or a counting task's. */
export type TraitValues = Partial<Traits> & Partial<Record<string, Traits[keyof Traits]>>;

export type Measurement = { pxPerCm: number | null; flags: Flag[] } & (
  | { kind: 'skeleton'; plants: (Plant & { traits: TraitValues })[] }
  | { kind: 'count'; traits: TraitValues; density?: DensityMap }
);

export const measuredPlants = (measurement: Measurement | null): (Plant & { traits: TraitValues })[] =>
  measurement?.kind === 'skeleton' ? measurement.plants : [];

/** A disc this flat is seen from 14 degrees off the vertical, and lengths one way are 3% short. */
const LEVEL_FLATTENING = 0.97;

/** A project's scale, under one photo's correction. */
export const scaleSourceOf = (
  project: ScaleSource,
  { discCm = project.discCm, cmPerPx = project.cmPerPx, pxPerCm }: ScaleSource,
): ScaleSource => ({ discCm, cmPerPx, pxPerCm });

/** A tilt shortens one axis of the disc and leaves the other, so the long axis gives the scale. */
export function scaleOf(disc: Disc, { discCm, pxPerCm }: ScaleSource): { pxPerCm: number | null; flags: Flag[] } {
  const tilt: Flag[] = typeof disc === 'object' && disc.h < LEVEL_FLATTENING * disc.w ? ['tiltedCamera'] : [];
  if (pxPerCm) return { pxPerCm, flags: tilt };
  if (typeof disc === 'string') return { pxPerCm: null, flags: [disc === 'none' ? 'noDisc' : 'severalDiscs'] };
  return discCm
    ? { pxPerCm: round(disc.w / discCm, 4), flags: tilt }
    : { pxPerCm: null, flags: ['noDiscDiameter', ...tilt] };
}

/** The scale of a photo that has no disc, and the ground that it shows. */
export function groundOf(
  { width, height }: Size,
  source: ScaleSource,
): { pxPerCm: number | null; areaM2: number | null } {
  const pxPerCm = source.pxPerCm ?? (source.cmPerPx ? 1 / source.cmPerPx : null);
  return { pxPerCm, areaM2: pxPerCm && (width * height) / (100 * pxPerCm) ** 2 };
}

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
  const { pxPerCm, flags } = scaleOf(result.disc, source);
  return {
    kind: 'skeleton',
    pxPerCm,
    flags: FLAGS.filter((flag) => flags.includes(flag) || result.flags.includes(flag)),
    plants: result.plants.map((plant) => ({ ...plant, traits: { ...soybeanTraits(plant, pxPerCm, protocol) } })),
  };
}
