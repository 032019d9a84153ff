import type { Detection } from '../../../core/detection';
import { plantsOfLabels, skeletonsOfLabels, type Analysis, type Size } from '../../../core/findings';
import { centreOf, type Box } from '../../../core/geometry/box';
import { centroid, distance, turnDeg, type Point } from '../../../core/geometry/point';
import type { Sighting } from '../../../core/model/decode-sightings';
import type { FinderDescription, PlantDetectorDescription } from '../../../core/model/description';
import { leastBy, round } from '../../../core/numbers';
import { NO_CHOICES } from '../../../core/review/review';
import type { SkeletonMethod } from '../../../core/skeleton/build-skeleton';
import type { Parts } from '../../../core/skeleton/parts';
import type { Network } from '../inference/network';
import type { PhotoPixels } from '../photos/photo-pixels';
import { detectPlants, type DetectionSettings } from './detect-plants';
import { findDisc } from './find-disc';
import { sightPlants } from './sight-plants';

const CLEAR_POLARITY = 0.12;

const roundPoint = ([x, y]: Point): Point => [round(x, 2), round(y, 2)];

function roundBox<Shape extends Box>(box: Shape): Shape {
  const angleDeg = box.angleDeg - 360 * Math.floor(box.angleDeg / 360);
  return {
    ...box,
    cx: round(box.cx, 2),
    cy: round(box.cy, 2),
    w: round(box.w, 2),
    h: round(box.h, 2),
    angleDeg: round(angleDeg, 2),
  };
}

const roundDetection = (detection: Detection): Detection => ({
  ...roundBox(detection),
  score: detection.score && round(detection.score, 3),
});

/** For the tasks that count boxes: no disc is sought, and nothing is joined into plants. */
export function analysisOfBoxes({ width, height }: Size, detections: readonly Detection[]): Analysis {
  return { width, height, disc: 'none', flags: [], detections: detections.map(roundDetection), plants: [] };
}

/** Hundredths of a pixel are all that is worth storing. */
async function finish(photo: PhotoPixels, found: Pick<Analysis, 'detections' | 'plants' | 'flags'>): Promise<Analysis> {
  const disc = await findDisc(photo);
  return {
    width: photo.file.width,
    height: photo.file.height,
    disc: typeof disc === 'string' ? disc : roundBox(disc),
    flags: found.flags,
    detections: found.detections.map(roundDetection),
    plants: found.plants.map((plant) => ({
      ...plant,
      stems: plant.stems.map((stem) => stem.map(roundPoint)),
      podNodes: plant.podNodes?.map(roundPoint) ?? null,
    })),
  };
}

export async function analyseWithModel(
  photo: PhotoPixels,
  finder: Network<FinderDescription>,
  detector: Network<PlantDetectorDescription>,
  settings: DetectionSettings,
): Promise<Analysis> {
  return finish(photo, await detectPlants(photo, detector, await sightPlants(photo, finder), settings));
}

/** Which way the finder sees the labelled plant grow, if it sees that plant, and clearly. */
function growthInPicture(sightings: readonly Sighting[], { nodes, boxes }: Parts): number | undefined {
  if (sightings.length === 0 || nodes.length === 0) return undefined;
  const middle = centroid(nodes.map(centreOf));
  const { mainStem, polarity } = leastBy(sightings, (sighting) => distance(centreOf(sighting.mainStem), middle));
  const isAlongBox = boxes.length === 0 || Math.abs(turnDeg(mainStem.angleDeg, boxes[0].angleDeg) - 90) > 55;
  return polarity > CLEAR_POLARITY && isAlongBox && distance(centreOf(mainStem), middle) < mainStem.w / 2
    ? mainStem.angleDeg
    : undefined;
}

/** Labels stand in for the detector. The picture still gives the scale, and tells base from tip. */
export async function analyseWithLabels(
  photo: PhotoPixels,
  finder: Network<FinderDescription>,
  labels: Detection[],
  method: SkeletonMethod,
): Promise<Analysis> {
  const sightings = await sightPlants(photo, finder);
  const skeletons = skeletonsOfLabels(labels, (parts) => ({
    method,
    choices: { ...NO_CHOICES, growthDeg: growthInPicture(sightings, parts) },
  }));
  return finish(photo, { detections: labels, ...plantsOfLabels(labels, photo.file, skeletons) });
}
