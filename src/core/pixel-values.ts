// A photo's row in the results table. Scale and settings are applied as it is read.
import { groups } from 'd3-array';
import { SIZE_LIMITS_PX } from './dataset/summary';
import { isNode, type Detection } from './detection';
import { lastOf, type Path } from './geometry/path';
import { mean, round } from './numbers';
import type { Flag, PhotoResult } from './photo-result';
import type { PhotoRow, Settings } from './project';
import { levelPlant } from './scale/level-plant';
import type { ScaleMarks } from './scale/marks';
import { groundOf, scaleOf, scaleSourceOf, type Scale } from './scale/scale';
import { placesInRow } from './traits/bench-order';
import { countedTraits, countsOf, type Counts } from './traits/counted-traits';
import { laneCountsOf, type LaneCounts } from './traits/lanes';
import { plantPixels, scaledTraits, type PlantPixels } from './traits/soybean-traits';

/** Raise it whenever a result would give other values. A project then works all of its rows out again as it opens. */
export const DERIVATION_VERSION = 2;

export type PixelValues = {
  flags: Flag[];
  /** The mean score of the nodes, or of a count's boxes, that no person has confirmed. */
  meanScore?: number;
} & (
  | {
      kind: 'skeleton';
      marks: ScaleMarks;
      plants: (PlantPixels & {
        placeInRow: number;
        ends: Path;
        doubt?: number;
        /** As a level camera would have seen it, where the photo has a card. */
        levelled?: PlantPixels;
      })[];
      /** Where there is no plant: the boxes of each class. */
      counts?: Counts;
    }
  | { kind: 'count'; counts: Counts; lanes?: LaneCounts }
);

export function pixelValuesOf(result: PhotoResult): PixelValues {
  const { flags, marks, detections } = result;
  const scores = (result.kind === 'count' ? detections : detections.filter(isNode)).flatMap(({ score }) => score ?? []);
  const meanScore = scores.length > 0 ? round(mean(scores), 3) : undefined;
  if (result.kind === 'count')
    return { kind: 'count', flags, meanScore, counts: countsOf(detections), lanes: laneCountsOf(result) };
  const places = placesInRow(result.plants);
  const plants = result.plants.map((plant, index) => ({
    ...plantPixels(plant),
    placeInRow: places[index],
    ends: [plant.stems[0][0], lastOf(plant.stems[0])],
    doubt: plant.doubt,
    levelled: marks.card && plantPixels(levelPlant(plant, marks.card)),
  }));
  return {
    kind: 'skeleton',
    flags,
    meanScore,
    marks,
    plants,
    counts: plants.length > 0 ? undefined : countsOf(detections),
  };
}

export const mainStemsIn = (values: PixelValues | null): Path[] =>
  values?.kind === 'skeleton' ? values.plants.map(({ ends }) => ends) : [];

/** The traits that need no stems: those of each plant, or those of a counted photo as a whole. */
export function traitsOfValues(
  values: PixelValues,
  photo: Pick<PhotoRow, 'task' | 'width' | 'height' | 'correction' | 'usualDiscPx'>,
  settings: Settings,
): Scale & { traits: Partial<Record<string, number | null>>[] } {
  const source = scaleSourceOf(settings, photo);
  if (values.kind === 'count') {
    const { pxPerCm, areaM2 } = groundOf(photo, source);
    return {
      pxPerCm,
      flags: values.flags,
      traits: [countedTraits(values.counts, areaM2, { task: photo.task, classes: settings.classes })],
    };
  }
  const scale = scaleOf(values.marks, source);
  const { pxPerCm, flags, card } = scale;
  return {
    ...scale,
    flags: [...flags, ...values.flags],
    traits: values.plants.map((plant) => scaledTraits((card && plant.levelled) ?? plant, pxPerCm, settings)),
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
