import { BRANCH, NODE, POD, type Detection } from '../../../core/detection';
import { assemblePlants, type Analysis, type Size } from '../../../core/findings';
import { centreOf, endsOf, stemBox, type Box } from '../../../core/geometry/box';
import { distanceToSegment } from '../../../core/geometry/path';
import { distance, type Point } from '../../../core/geometry/point';
import { suppressOverlaps, type Scored } from '../../../core/model/decode-detections';
import type { Sighting } from '../../../core/model/decode-sightings';
import type { PlantDetectorDescription } from '../../../core/model/description';
import { mean } from '../../../core/numbers';
import { buildSkeleton, type BuiltSkeleton, type SkeletonMethod } from '../../../core/skeleton/build-skeleton';
import { partsOf } from '../../../core/skeleton/parts';
import type { Network } from '../inference/network';
import type { PhotoPixels } from '../photos/photo-pixels';
import { lookAtPlant, type Look } from './look-at-plant';

export interface DetectionSettings {
  skeleton: SkeletonMethod;
  minScore?: number;
}

const MOST_PLANTS = 12;
/** A sighting or a skeleton with less than this share of the best one's strength is a scrap or a neighbour's edge. */
const LEAST_SHARE = 0.3;
/** About four sure nodes. */
const LEAST_EVIDENCE = 2;
/** A node that fits no stem is dropped as false, unless it scores this: then a person should look. */
const SURE_NODE = 0.6;
/** A blur of about 0.4% of the plant's length. */
const SHARP_ENOUGH = 0.385;

/** Where the finder sees nothing, the detector still gets one look along the frame. */
function wholeFrame({ width, height }: Size): Box {
  const [long, short] = [Math.max(width, height), Math.min(width, height)];
  return {
    cx: width / 2,
    cy: height / 2,
    w: 0.8 * long,
    h: Math.min(0.7 * short, 0.4 * long),
    angleDeg: width >= height ? 0 : -90,
  };
}

function isNear(point: Point, { skeleton, extent }: Look): boolean {
  return skeleton.stems.some((stem) => stem.some((node) => distance(node, point) < 0.03 * extent.w));
}

async function lookAtAll(
  photo: PhotoPixels,
  detector: Network<PlantDetectorDescription>,
  sightings: Sighting[],
  minScore?: number,
): Promise<Look[]> {
  const likely = sightings
    .filter(({ strength }) => strength >= LEAST_SHARE * sightings[0].strength)
    .slice(0, MOST_PLANTS);
  const looks: Look[] = [];
  for (const sighting of likely) {
    const { mainStem, extent } = sighting;
    const others = likely.filter((other) => other !== sighting && !sharesAPlant(other, sighting));
    const isForeign = (point: Point): boolean =>
      others.some(
        (other) =>
          distanceToSegment(point, ...endsOf(other.mainStem)) < 0.4 * distanceToSegment(point, ...endsOf(mainStem)),
      );
    const look = await lookAtPlant({ photo, detector, minScore, isForeign }, extent);
    if (look && look.evidence >= LEAST_EVIDENCE) looks.push(look);
  }
  if (looks.length === 0) {
    const look = await lookAtPlant({ photo, detector, minScore, isForeign: () => false }, wholeFrame(photo.file));
    return look && look.evidence >= LEAST_EVIDENCE ? [look] : [];
  }
  const kept: Look[] = [];
  for (const look of looks.sort((a, b) => b.evidence - a.evidence)) {
    const [main] = look.skeleton.stems;
    const isRepeat = kept.some((other) => main.filter((node) => isNear(node, other)).length > main.length / 3);
    if (!isRepeat && look.evidence >= LEAST_SHARE * looks[0].evidence) kept.push(look);
  }
  return kept;
}

/** The finder can take a strong branch for a main stem: then it starts at the other. */
function sharesAPlant(a: Sighting, b: Sighting): boolean {
  const startsAt = (branch: Box, main: Box): boolean =>
    distanceToSegment(endsOf(branch)[0], ...endsOf(main)) < 0.1 * main.w;
  return startsAt(a.mainStem, b.mainStem) || startsAt(b.mainStem, a.mainStem);
}

/** The network's branch boxes guide the search. What is reported is the box round each stem that the search found. */
function fittedBoxes({ stems }: BuiltSkeleton, nodes: readonly Scored[]): Scored[] {
  return stems.map((stem) => {
    const own = nodes.filter(({ cx, cy }) => stem.some(([x, y]) => x === cx && y === cy));
    return { label: BRANCH, score: mean(own.map(({ score }) => score)), ...stemBox(stem, stems[0]) };
  });
}

export async function detectPlants(
  photo: PhotoPixels,
  detector: Network<PlantDetectorDescription>,
  sightings: Sighting[],
  { skeleton: method, minScore }: DetectionSettings,
): Promise<Pick<Analysis, 'detections' | 'plants' | 'flags'>> {
  const { description } = detector;
  const looks = await lookAtAll(photo, detector, sightings, minScore);
  const detections: Detection[] = [];
  const skeletons = looks.flatMap((look): BuiltSkeleton[] => {
    const { skeleton } = look;
    const isSure = (node: Detection): boolean => (node.score ?? 1) >= SURE_NODE;
    const strays = skeleton.strays.filter(
      (node) => isSure(node) && !looks.some((other) => other !== look && isNear(centreOf(node), other)),
    );
    const nodes = look.detections.filter(
      (found) => found.label === NODE && (!skeleton.strays.includes(found) || strays.includes(found)),
    );
    const boxes = look.detections.filter(({ label }) => label === BRANCH);
    detections.push(...(method === 'default' ? fittedBoxes(skeleton, nodes) : boxes), ...nodes);
    if (method === 'default') return [{ ...skeleton, strays, emptyBoxes: [], doubt: look.doubt }];
    const published = buildSkeleton(partsOf([...boxes, ...nodes]), { method });
    return published ? [published] : [];
  });
  const pods = suppressOverlaps(
    looks.flatMap((look) => look.detections.filter(({ label }) => label === POD)),
    description,
  );
  const { plants, flags, attachedPods } = assemblePlants(
    skeletons,
    description.classes.includes(POD) ? pods : null,
    photo.file,
  );
  if (looks.some(({ sharpness }) => sharpness < SHARP_ENOUGH)) flags.push('blur');
  return { detections: [...detections, ...attachedPods].map(({ hints: _, ...detection }) => detection), plants, flags };
}
