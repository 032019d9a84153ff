import { isNode, NODE } from '#core/detection';
import { boxAround, centreOf, toBoxFrame, type Box } from '#core/geometry/box';
import { lastOf } from '#core/geometry/path';
import { placementThrough } from '#core/geometry/placement';
import { headingDeg, scale, turnDeg, type Point } from '#core/geometry/point';
import { decodeDetections, rightWayUp, type Scored } from '#core/model/decode-detections';
import type { PlantDetectorDescription } from '#core/model/description';
import { featuresAt, MOST_PLACES, type Observation } from '#core/model/familiarity';
import { mergeOpinions } from '#core/model/merge-opinions';
import { clamp, mean, sum, thinned } from '#core/numbers';
import { upsideDown } from '#core/picture/raster';
import { sharpnessNear } from '#core/picture/sharpness';
import { buildSkeleton, type BuiltSkeleton } from '#core/skeleton/build-skeleton';
import { nodesAndBoxes } from '#core/skeleton/detections';
import { SAME_NODE } from '#core/skeleton/link-chances';
import { skeletonDoubt } from '#core/skeleton/skeleton-doubt';
import { stemMapOf, type StemMap } from '#core/skeleton/stem-map';
import type { Network } from '../inference/network';
import type { PhotoPixels } from '../photo-pixels';

export interface PlantDetection {
  detections: Scored[];
  skeleton: BuiltSkeleton;
  /** Round the skeleton, pointing from base to tip. */
  extent: Box;
  /** The summed scores of the skeleton's nodes. */
  evidence: number;
  doubt?: number;
  sharpness: number;
  observation?: Observation;
  /** Every peak of the node head, the weakest too. */
  peaks: Scored[];
  stemMap?: StemMap;
}

export interface PlantSearch {
  photo: PhotoPixels;
  detector: Network<PlantDetectorDescription>;
  minScore?: number;
  /** Whether a place belongs to a neighbouring plant. */
  isForeign: (point: Point) => boolean;
}

/** Input pixels on each side of the outermost nodes, for their pods. */
const SIDE_ROOM = 44;
/** Of the threshold: nodes this weak are kept in case a second opinion bears them out. */
const WEAK_SHARE = 0.6;
/** And these for a person's stroke to take. */
const FAINT_SHARE = 0.4;
const SLIGHT_DOUBT = 0.12;
/** For a model that gives no doubt. */
const SURE_MEAN_SCORE = 0.7;
const MOST_PASSES = 3;
/** A better-framed look is trusted, unless it finds much less. */
const STILL_BETTER = 0.85;

/** The detector's candidates in one window, weak ones included. */
interface Pass {
  candidates: Scored[];
  peaks: Scored[];
  /** The mirrored pass has none. */
  stemMap?: StemMap;
  sharpnessAt: (nodes: Point[]) => number;
  observe: (nodes: Point[]) => Observation | undefined;
}

const leastScore = ({ detector, minScore }: PlantSearch, label: string): number =>
  minScore ?? detector.description.thresholds[label];

async function runPass(search: PlantSearch, view: Box, isMirrored = false): Promise<Pass> {
  const { photo, detector, isForeign } = search;
  const { description } = detector;
  const { input, framing } = description;
  const gain = Math.max(view.w / framing.plantLength, view.h / (input.maxHeight - 2 * SIDE_ROOM));
  const height = clamp(
    input.multiple * Math.ceil((view.h / gain + 2 * SIDE_ROOM) / input.multiple),
    input.minHeight,
    input.maxHeight,
  );
  const placement = placementThrough(
    [input.width / 2 + framing.rootRoom, height / 2],
    centreOf(view),
    view.angleDeg,
    gain,
  );
  const window = await photo.window(placement, input.width, height);
  const { rows, stems, features } = await detector.outputs(isMirrored ? upsideDown(window) : window);
  const output = isMirrored ? rightWayUp(rows, description, height) : rows;
  const stride = description.stemMap?.stride;
  const found = decodeDetections(
    output,
    description,
    placement,
    (label) => leastScore(search, label) * (label === NODE ? FAINT_SHARE : 1),
  ).filter((each) => !isForeign(centreOf(each)));

  const windowFrame = { ...view, cx: placement.origin[0], cy: placement.origin[1] };
  const inWindow = (place: Point): Point => scale(toBoxFrame(windowFrame, place), 1 / gain);
  return {
    candidates: found.filter(({ label, score }) => score >= WEAK_SHARE * leastScore(search, label)),
    peaks: found.filter(isNode),
    stemMap:
      stride && stems && !isMirrored
        ? stemMapOf(
            { values: stems, width: input.width / stride, height: height / stride },
            { ...placement, gain: gain * stride },
          )
        : undefined,
    sharpnessAt: (nodes) => sharpnessNear(window, nodes.map(inWindow)),
    observe: (nodes) =>
      features && {
        atObjects: featuresAt(features, window, thinned(nodes, MOST_PLACES).map(inWindow)),
        allOver: [],
      },
  };
}

function detectionOf(search: PlantSearch, seen: Pass): (PlantDetection & Pass & { meanScore: number }) | undefined {
  const detections = seen.candidates.filter(({ label, score }) => score >= leastScore(search, label));
  const parts = nodesAndBoxes(detections);
  const skeleton = buildSkeleton(parts, { stemMap: seen.stemMap });
  if (!skeleton) return undefined;
  const [main] = skeleton.stems;
  const scores = parts.nodes.filter((node) => !skeleton.strays.includes(node)).map(({ score = 1 }) => score);
  const extent = boxAround(skeleton.stems.flat(), headingDeg(main[0], lastOf(main)));
  return {
    ...seen,
    detections,
    skeleton,
    extent,
    evidence: sum(scores),
    doubt: skeletonDoubt(skeleton, parts.nodes),
    meanScore: mean(scores),
    sharpness: seen.sharpnessAt(main),
    observation: seen.observe(skeleton.stems.flat()),
  };
}

/** Whether the plant turned out to lie as the network is trained to see it. */
function isWellFramed(view: Box, extent: Box): boolean {
  const [ahead, aside] = toBoxFrame(view, centreOf(extent)).map(Math.abs);
  const fitsAlong = extent.w > 0.82 * view.w && ahead + extent.w / 2 < 0.555 * view.w;
  return fitsAlong && aside + extent.h / 2 < view.h / 2 + 0.03 * view.w && turnDeg(view.angleDeg, extent.angleDeg) < 12;
}

/** Turns the plant to lie along x and fill the detector's input, and looks again while its own skeleton says that it did not. */
export async function detectPlant(search: PlantSearch, firstView: Box): Promise<PlantDetection | undefined> {
  let best: ReturnType<typeof detectionOf>;
  let view = firstView;
  for (let looks = 0; looks < MOST_PASSES; looks++) {
    const look = detectionOf(search, await runPass(search, view));
    if (!look) break;
    if (!best || look.evidence > STILL_BETTER * best.evidence) best = look;
    if (look !== best || isWellFramed(view, look.extent)) break;
    view = look.extent;
  }
  if (!best || (best.doubt === undefined ? best.meanScore >= SURE_MEAN_SCORE : best.doubt < SLIGHT_DOUBT)) return best;
  // Faint nodes come and go with the framing, so a doubtful plant is also seen mirrored, and the two opinions averaged.
  const second = await runPass(search, best.extent, true);
  return (
    detectionOf(search, {
      ...best,
      candidates: mergeOpinions(best.candidates, second.candidates, SAME_NODE * best.extent.w),
    }) ?? best
  );
}
