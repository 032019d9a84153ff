import { withIds } from '#core/annotation/labels';
import { isNode, POD } from '#core/detection';
import { centreOf, endsOf, type Box } from '#core/geometry/box';
import { distanceToSegment } from '#core/geometry/path';
import { distance, type Point } from '#core/geometry/point';
import { suppressOverlaps, type Scored } from '#core/model/decode-detections';
import type { Proposal } from '#core/model/decode-proposals';
import type { PlantDetectorDescription } from '#core/model/description';
import { familiarityFlags, type Observation } from '#core/model/familiarity';
import type { DetectionSettings } from '#core/model/model-options';
import { round } from '#core/numbers';
import { FLAGS, type Flag, type Prediction, type Size } from '#core/photo-result';
import { predictionOf } from '#core/photo-sources';
import { nodesAndBoxes } from '#core/skeleton/detections';
import { annotationOfStems } from '#core/skeleton/propose-tree';
import { attachPods } from '#core/traits/attach-pods';
import type { Network } from '../inference/network';
import type { PhotoPixels } from '../photo-pixels';
import { roundDetection, withPublishedSearch } from './analyse-photo';
import { checkPlant } from './check-plant';
import { detectPlant, type PlantDetection } from './detect-plant';
import { findMarks } from './find-marks';

const MOST_PLANTS = 12;
/** A proposal or a skeleton with less than this share of the best one's strength is a scrap or a neighbour's edge. */
const LEAST_SHARE = 0.3;
/** About four sure nodes. */
const LEAST_EVIDENCE = 2;
/** A node that fits no stem is dropped as false, unless it scores this: then a person should look. */
const SURE_NODE = 0.75;
/** A blur of about 0.4% of the plant's length. */
const SHARP_ENOUGH = 0.385;

/** Where the finder sees nothing, the detector still gets one pass along the frame. */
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

function isNear(point: Point, { skeleton, extent }: PlantDetection): boolean {
  return skeleton.stems.some((stem) => stem.some((node) => distance(node, point) < 0.03 * extent.w));
}

async function detectAll(
  photo: PhotoPixels,
  detector: Network<PlantDetectorDescription>,
  proposals: Proposal[],
  minScore?: number,
): Promise<PlantDetection[]> {
  const likely = proposals
    .filter(({ strength }) => strength >= LEAST_SHARE * proposals[0].strength)
    .slice(0, MOST_PLANTS);
  const found: PlantDetection[] = [];
  for (const proposal of likely) {
    const { mainStem, extent } = proposal;
    const others = likely.filter((other) => other !== proposal && !sharesAPlant(other, proposal));
    const isForeign = (point: Point): boolean =>
      others.some(
        (other) =>
          distanceToSegment(point, ...endsOf(other.mainStem)) < 0.4 * distanceToSegment(point, ...endsOf(mainStem)),
      );
    const plant = await detectPlant({ photo, detector, minScore, isForeign }, extent);
    if (plant && plant.evidence >= LEAST_EVIDENCE) found.push(plant);
  }
  if (found.length === 0) {
    const plant = await detectPlant({ photo, detector, minScore, isForeign: () => false }, wholeFrame(photo.file));
    return plant && plant.evidence >= LEAST_EVIDENCE ? [plant] : [];
  }
  const kept: PlantDetection[] = [];
  for (const plant of found.sort((a, b) => b.evidence - a.evidence)) {
    const [main] = plant.skeleton.stems;
    const isRepeat = kept.some((other) => main.filter((node) => isNear(node, other)).length > main.length / 3);
    if (!isRepeat && plant.evidence >= LEAST_SHARE * found[0].evidence) kept.push(plant);
  }
  return kept;
}

/** The finder can take a strong branch for a main stem: then it starts at the other. */
function sharesAPlant(a: Proposal, b: Proposal): boolean {
  const startsAt = (branch: Box, main: Box): boolean =>
    distanceToSegment(endsOf(branch)[0], ...endsOf(main)) < 0.1 * main.w;
  return startsAt(a.mainStem, b.mainStem) || startsAt(b.mainStem, a.mainStem);
}

export async function detectPlants(
  photo: PhotoPixels,
  detector: Network<PlantDetectorDescription>,
  proposals: Proposal[],
  { skeleton: method, minScore }: DetectionSettings,
): Promise<{ prediction: Prediction; observation?: Observation }> {
  const { description } = detector;
  const found = (await detectAll(photo, detector, proposals, minScore))
    .map((plant) => ({ ...plant, ...checkPlant(photo, plant) }))
    .filter(({ isRod }) => !isRod);
  const plants = found.map((plant) => {
    const { stems, strays, baseIsDoubtful, linkScores } = plant.skeleton;
    const isKept = (node: Scored): boolean =>
      !strays.includes(node) ||
      (node.score >= SURE_NODE && !found.some((other) => other !== plant && isNear(centreOf(node), other)));
    return {
      ...nodesAndBoxes(plant.detections.filter((each) => !isNode(each) || isKept(each)).map(roundDetection)),
      stems: stems.map((stem) => stem.map(([x, y]): Point => [round(x, 2), round(y, 2)])),
      doubt: plant.doubt,
      baseIsDoubtful: baseIsDoubtful || plant.isBaseHidden,
      linkScores,
    };
  });
  const pods = suppressOverlaps(
    found.flatMap(({ detections }) => detections.filter(({ label }) => label === POD)),
    description,
  );
  const attached = attachPods(plants, pods.map(roundDetection))
    .flat()
    .map(({ pod }) => pod);
  // The network's branch boxes only guide the search. Each stem that it found has a derived one.
  const annotation = annotationOfStems(withIds([...plants.flatMap(({ nodes }) => nodes), ...attached]), plants);
  const facts = {
    width: photo.file.width,
    height: photo.file.height,
    marks: {
      ...(await findMarks(photo, found.at(0)?.lightLevel)),
      podPx: found.at(0)?.podPx,
      stemPx: found.at(0)?.stemPx,
    },
    countsPods: description.classes.includes(POD),
  };
  const raised: Partial<Record<Flag, boolean>> = {
    touchingPlants: found.some(({ isTouching }) => isTouching),
    coveredTip: found.some(({ isTipHidden }) => isTipHidden),
    cutByFrame: found.some(({ isCut }) => isCut),
    blur: found.some(({ sharpness }) => sharpness < SHARP_ENOUGH),
    unfamiliar: found.some(
      ({ observation }) => observation && familiarityFlags(description.familiarity, observation).length > 0,
    ),
  };
  const prediction = predictionOf(
    'soybean',
    annotation,
    facts,
    FLAGS.filter((flag) => raised[flag]),
  );
  prediction.weakNodes = found.flatMap((plant) =>
    plant.peaks
      .map(roundDetection)
      .map(centreOf)
      .filter((place) => !isNear(place, plant)),
  );
  return {
    prediction: method === 'paper' ? withPublishedSearch(prediction, plants) : prediction,
    observation: found.at(0)?.observation,
  };
}
