import { POD, type Detection } from './detection';
import type { Ellipse } from './geometry/ellipse';
import { chordLength } from './geometry/path';
import { buildSkeleton, type BuiltSkeleton, type SkeletonOptions } from './skeleton/build-skeleton';
import { partsOf, splitIntoPlants, type Parts } from './skeleton/parts';
import { attachPods } from './traits/attach-pods';
import type { Plant } from './traits/soybean-traits';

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
    plants: skeletons.map(({ stems, published, doubt }, index) => ({
      stems,
      published,
      doubt,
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
