// A photo's row in the results table. Scale and settings are applied as it is read.
import { groups } from 'd3-array';
import { SIZE_LIMITS_PX } from './dataset/summary';
import { isNode, type Detection } from './detection';
import { lastOf, type Path } from './geometry/path';
import { groundOf, scaleOf, scaleSourceOf } from './measurement';
import { mean, round } from './numbers';
import type { Disc, Flag, PhotoResult } from './photo-result';
import type { PhotoRow, Settings } from './project';
import { placesInRow } from './traits/bench-order';
import { countedTraits, countsOf, type Counts } from './traits/counted-traits';
import { plantPixels, scaledTraits, type PlantPixels } from './traits/soybean-traits';

/** Raise it whenever a result would give other values. A project then works all of its rows out again as it opens. */
export const DERIVATION_VERSION = 1;

export type PixelValues = {
  flags: Flag[];
  /** The mean score of the nodes, or of a count's boxes, that no person has confirmed. */
  meanScore?: number;
} & (
  | {
      kind: 'skeleton';
      disc: Disc;
      plants: (PlantPixels & { placeInRow: number; ends: Path; doubt?: number })[];
      /** Where there is no plant: the boxes of each class. */
      counts?: Counts;
    }
  | { kind: 'count'; counts: Counts }
);

export function pixelValuesOf(result: PhotoResult): PixelValues {
  const { flags, disc, detections } = result;
  const scores = (result.kind === 'count' ? detections : detections.filter(isNode)).flatMap(({ score }) => score ?? []);
  const meanScore = scores.length > 0 ? round(mean(scores), 3) : undefined;
  if (result.kind === 'count') return { kind: 'count', flags, meanScore, counts: countsOf(detections) };
  const places = placesInRow(result.plants);
  const plants = result.plants.map((plant, index) => ({
    ...plantPixels(plant),
    placeInRow: places[index],
    ends: [plant.stems[0][0], lastOf(plant.stems[0])],
    doubt: plant.doubt,
  }));
  return {
    kind: 'skeleton',
    flags,
    meanScore,
    disc,
    plants,
    counts: plants.length > 0 ? undefined : countsOf(detections),
  };
}

export const mainStemsIn = (values: PixelValues | null): Path[] =>
  values?.kind === 'skeleton' ? values.plants.map(({ ends }) => ends) : [];

/** The traits that need no stems: those of each plant, or those of a counted photo as a whole. */
export function traitsOfValues(
  values: PixelValues,
  photo: Pick<PhotoRow, 'task' | 'width' | 'height' | 'correction'>,
  settings: Settings,
): { pxPerCm: number | null; flags: Flag[]; traits: Partial<Record<string, number | null>>[] } {
  const source = scaleSourceOf(settings, photo.correction);
  if (values.kind === 'count') {
    const { pxPerCm, areaM2 } = groundOf(photo, source);
    return {
      pxPerCm,
      flags: values.flags,
      traits: [countedTraits(values.counts, areaM2, { task: photo.task, classes: settings.classes })],
    };
  }
  const { pxPerCm, flags } = scaleOf(photo.correction.disc ?? values.disc, source);
  return {
    pxPerCm,
    flags: [...flags, ...values.flags],
    traits: values.plants.map((plant) => scaledTraits(plant, pxPerCm, settings)),
  };
}

/** For each class, its small, medium and large boxes, by COCO's limits. */
export type SizeCounts = [label: string, small: number, medium: number, large: number][];

export function sizeCountsOf(detections: readonly Detection[]): SizeCounts {
  const [small, medium] = SIZE_LIMITS_PX.map((side) => side ** 2);
  return groups(detections, ({ label }) => label).map(([label, own]) => {
    const under = (area: number): number => own.filter(({ w, h }) => w * h < area).length;
    return [label, under(small), under(medium) - under(small), own.length - under(medium)];
  });
}
