import { FLAGS, type Analysis, type Findings, type Flag } from './findings';
import { round } from './numbers';
import { taskOf } from './tasks';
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

export interface Measurement {
  pxPerCm: number | null;
  flags: Flag[];
  /** For a counting task, the photo as a whole is one, with no stems. */
  plants: { stems: Plant['stems']; traits: TraitValues }[];
  density?: DensityMap;
}

/** A disc this flat is seen from 14 degrees off the vertical, and lengths one way are 3% short. */
const LEVEL_FLATTENING = 0.97;

/** A project's scale, under one photo's correction. */
export const scaleSourceOf = ({ discCm, cmPerPx }: ScaleSource, { pxPerCm }: ScaleSource): ScaleSource => ({
  discCm,
  cmPerPx,
  pxPerCm,
});

/** A tilt shortens one axis of the disc and leaves the other, so the long axis gives the scale. */
export function scaleOf(
  disc: Findings['disc'],
  { discCm, pxPerCm }: ScaleSource,
): { pxPerCm: number | null; flags: Flag[] } {
  const tilt: Flag[] = typeof disc === 'object' && disc.h < LEVEL_FLATTENING * disc.w ? ['tiltedCamera'] : [];
  if (pxPerCm) return { pxPerCm, flags: tilt };
  if (typeof disc === 'string') return { pxPerCm: null, flags: [disc === 'none' ? 'noDisc' : 'severalDiscs'] };
  return discCm
    ? { pxPerCm: round(disc.w / discCm, 4), flags: tilt }
    : { pxPerCm: null, flags: ['noDiscDiameter', ...tilt] };
}

function count(analysis: Analysis, source: ScaleSource, classes: Classes): Measurement {
  const { width, height, detections, flags } = analysis;
  const pxPerCm = source.pxPerCm ?? (source.cmPerPx ? 1 / source.cmPerPx : null);
  const areaM2 = pxPerCm && (width * height) / (100 * pxPerCm) ** 2;
  const { mapped } = taskOf(classes.task);
  return {
    pxPerCm: pxPerCm && round(pxPerCm, 4),
    flags,
    plants: [{ stems: [], traits: countedTraits(countsOf(detections), areaM2, classes) }],
    ...(mapped && {
      density: densityMap(
        detections.filter(({ label }) => label === mapped),
        analysis,
        pxPerCm,
      ),
    }),
  };
}

export function measure(analysis: Analysis, source: ScaleSource, protocol: Protocol & Classes): Measurement {
  if (!taskOf(protocol.task).hasSkeleton) return count(analysis, source, protocol);
  const { pxPerCm, flags } = scaleOf(analysis.disc, source);
  return {
    pxPerCm,
    flags: FLAGS.filter((flag) => flags.includes(flag) || analysis.flags.includes(flag)),
    plants: analysis.plants.map((plant) => ({
      stems: plant.stems,
      traits: { ...soybeanTraits(plant, pxPerCm, protocol) },
    })),
  };
}
