import { POD, type Detection } from './detection';
import type { Ellipse } from './geometry/ellipse';
import { chordLength } from './geometry/path';
import { round } from './numbers';
import { buildSkeleton, type BuiltSkeleton, type SkeletonOptions } from './skeleton/build-skeleton';
import { partsOf, splitIntoPlants, type Parts } from './skeleton/parts';
import { attachPods } from './traits/attach-pods';
import { soybeanTraits, type Plant, type Protocol, type Traits } from './traits/soybean-traits';

/** What a person should check in a photo. */
export const FLAGS = [
  'notMeasured',
  'noPlant',
  'noDisc',
  'severalDiscs',
  'noDiscDiameter',
  'tiltedCamera',
  'severalPlants',
  'cutByFrame',
  'doubtfulBase',
  'blur',
  'strayNodes',
  'emptyBranch',
  'tooManyShapes',
] as const;
export type Flag = (typeof FLAGS)[number];

export interface Size {
  width: number;
  height: number;
}

/** What was found in a photo, in its pixels. No scale or setting is in it, so changing those needs no new inference. */
export interface Findings extends Size {
  disc: Ellipse | 'none' | 'several';
  /** The first is the one that counts for the photo's plant. */
  plants: Plant[];
  flags: Flag[];
}

export interface Analysis extends Findings {
  detections: Detection[];
}

export interface ScaleSource {
  discCm?: number | null;
  /** Overrules the disc. */
  pxPerCm?: number | null;
}

export interface Measurement {
  pxPerCm: number | null;
  flags: Flag[];
  plants: { stems: Plant['stems']; traits: Traits }[];
}

/** A disc this flat is seen from 14 degrees off the vertical, and lengths one way are 3% short. */
const LEVEL_FLATTENING = 0.97;
/** A node within this share of the height from the photo's edge may have more plant beyond it. */
const EDGE_MARGIN = 0.02;

/** Joins each plant's skeleton with its pods, and says what is doubtful about them. `pods` is null if none were labelled. */
export function assemblePlants(
  skeletons: readonly BuiltSkeleton[],
  pods: readonly Detection[] | null,
  { width, height }: Size,
): { plants: Plant[]; flags: Flag[]; attachedPods: Detection[] } {
  const attached = attachPods(skeletons, pods ?? []);
  const isCut = ({ stems }: BuiltSkeleton): boolean =>
    stems.flat().some(([x, y]) => Math.min(x, y, width - x, height - y) < EDGE_MARGIN * chordLength(stems[0]));
  const raised: Partial<Record<Flag, boolean>> = {
    noPlant: skeletons.length === 0,
    severalPlants: skeletons.length > 1,
    cutByFrame: skeletons.some(isCut),
    doubtfulBase: skeletons.some(({ baseIsDoubtful }) => baseIsDoubtful),
    strayNodes: skeletons.some(({ strays }) => strays.length > 0),
    emptyBranch: skeletons.some(({ emptyBoxes }) => emptyBoxes.length > 0),
  };
  return {
    plants: skeletons.map(({ stems, published }, index) => ({
      stems,
      published,
      podNodes: pods && attached[index].map(({ node }) => node),
    })),
    flags: FLAGS.filter((flag) => raised[flag]),
    attachedPods: attached.flat().map(({ pod }) => pod),
  };
}

export function skeletonsOfLabels(
  labels: readonly Detection[],
  optionsFor: (parts: Parts) => SkeletonOptions,
): BuiltSkeleton[] {
  return splitIntoPlants(partsOf(labels)).flatMap((parts) => buildSkeleton(parts, optionsFor(parts)) ?? []);
}

/** The plants in a person's labels. */
export function plantsOfLabels(
  labels: readonly Detection[],
  size: Size,
  skeletons: readonly BuiltSkeleton[],
): Pick<Findings, 'plants' | 'flags'> {
  const pods = labels.filter(({ label }) => label === POD);
  const { plants, flags } = assemblePlants(skeletons, pods.length > 0 ? pods : null, size);
  return { plants, flags };
}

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

export function measure(findings: Findings, source: ScaleSource, protocol: Protocol): Measurement {
  const { pxPerCm, flags } = scaleOf(findings.disc, source);
  return {
    pxPerCm,
    flags: FLAGS.filter((flag) => flags.includes(flag) || findings.flags.includes(flag)),
    plants: findings.plants.map((plant) => ({ stems: plant.stems, traits: soybeanTraits(plant, pxPerCm, protocol) })),
  };
}
