import { POD } from '#core/detection';
import { centreOf } from '#core/geometry/box';
import { chordLength, distanceToSegment } from '#core/geometry/path';
import { distance, interpolate, scale, type Point } from '#core/geometry/point';
import { median, round } from '#core/numbers';
import { Silhouette } from '#core/picture/silhouette';
import type { ScaleMarks } from '#core/scale/marks';
import {
  isBaseCovered,
  isRod,
  isTipCovered,
  mayBeCutAtNode,
  runsOutOfFrame,
  stemWidth,
  stubOf,
} from '#core/skeleton/plant-checks';
import { bareShare } from '#core/skeleton/stem-map';
import type { PhotoPixels } from '../photo-pixels';
import type { PlantDetection } from './detect-plant';

export interface PlantCheck extends Pick<ScaleMarks, 'podPx' | 'stemPx'> {
  lightLevel: number;
  isRod: boolean;
  isCut: boolean;
  isBaseHidden: boolean;
  isTipHidden: boolean;
  isTouching: boolean;
}

const FEWEST_PODS = 5;
/** In the overview's pixels. A thinner stem's width is mostly blur. */
const MEASURABLE_STEM = 3;
/** A node's score times the network's belief that it is a cotyledon node. */
const ANOTHER_BASE = 0.25;

/** Of the height: no link of one plant crosses so much bare backdrop. */
const BARE_LINK = 0.035;

/** A second cotyledon node beside the main stem is another plant's, and so is what only a link across the backdrop reaches. */
function isJoinedToAnother({ peaks, stemMap, skeleton: { stems } }: PlantDetection): boolean {
  const [main] = stems;
  const height = chordLength(main);
  const axis = [interpolate(main[1], main[0], 1 + (0.15 * height) / distance(main[0], main[1])), ...main];
  const isAside = (place: Point): boolean =>
    axis.slice(1).every((to, link) => distanceToSegment(place, axis[link], to) > 0.04 * height);
  return (
    peaks.some((peak) => peak.score * (peak.hints?.base ?? 0) > ANOTHER_BASE && isAside(centreOf(peak))) ||
    stems.some((stem) =>
      stem.slice(1).some((to, link) => stemMap && bareShare(stemMap, stem[link], to, height) > BARE_LINK),
    )
  );
}

/** What the picture itself says of a plant that the network has found. */
export function checkPlant(photo: PhotoPixels, plant: PlantDetection): PlantCheck {
  const { gain } = photo.overviewPlacement;
  const stems = plant.skeleton.stems.map((stem) => stem.map((node) => scale(node, 1 / gain)));
  const pods = plant.detections.filter(({ label }) => label === POD);
  const podPlaces = pods.map((pod) => scale(centreOf(pod), 1 / gain));
  const silhouette = new Silhouette(photo.overview, stems, podPlaces);
  const width = stemWidth(silhouette, stems[0]);
  const stub = width === undefined ? undefined : stubOf(silhouette, stems[0], width);
  return {
    lightLevel: silhouette.lightLevel(),
    isRod: isRod(silhouette),
    isCut: runsOutOfFrame(
      silhouette,
      { stems, pods: podPlaces, stub },
      (place) => plant.stemMap?.(scale(place, gain)) ?? 1,
    ),
    isBaseHidden:
      !!stub &&
      !!width &&
      (isBaseCovered(silhouette, stub, stems[0], width) || mayBeCutAtNode(silhouette, stub, stems[0], width)),
    isTipHidden: !!width && isTipCovered(silhouette, stems[0], width),
    isTouching: isJoinedToAnother(plant),
    podPx: pods.length >= FEWEST_PODS ? round(median(pods.map(({ w, h }) => Math.max(w, h))), 1) : undefined,
    stemPx: width && width >= MEASURABLE_STEM ? round(width * gain, 1) : undefined,
  };
}
