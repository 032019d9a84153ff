import { boxAround, centreOf, toBoxFrame, type Box } from '../../../core/geometry/box';
import { lastOf } from '../../../core/geometry/path';
import { placementThrough } from '../../../core/geometry/placement';
import { headingDeg, scale, turnDeg, type Point } from '../../../core/geometry/point';
import { decodeDetections, type Scored } from '../../../core/model/decode-detections';
import type { DetectorDescription } from '../../../core/model/description';
import { clamp, sum } from '../../../core/numbers';
import { sharpnessNear } from '../../../core/picture/sharpness';
import { buildSkeleton, type BuiltSkeleton } from '../../../core/skeleton/build-skeleton';
import { partsOf } from '../../../core/skeleton/parts';
import type { Network } from '../inference/network';
import type { PhotoPixels } from '../photos/photo-pixels';

export interface Look {
  detections: Scored[];
  skeleton: BuiltSkeleton;
  /** Round the skeleton, pointing from base to tip. */
  extent: Box;
  /** The summed scores of the skeleton's nodes. */
  evidence: number;
  sharpness: number;
}

export interface Looking {
  photo: PhotoPixels;
  detector: Network<DetectorDescription>;
  minScore?: number;
  /** Whether a place belongs to a neighbouring plant. */
  isForeign: (point: Point) => boolean;
}

/** Input pixels on each side of the outermost nodes, for their pods. */
const SIDE_ROOM = 44;
const MOST_LOOKS = 3;
/** A better-framed look is trusted, unless it finds much less. */
const STILL_BETTER = 0.85;

async function lookOnce({ photo, detector, minScore, isForeign }: Looking, view: Box): Promise<Look | undefined> {
  const { input, framing, thresholds } = detector.description;
  const gain = Math.max(view.w / framing.plantLength, view.h / (input.maxHeight - 2 * SIDE_ROOM));
  const height = clamp(
    input.multiple * Math.ceil((view.h / gain + 2 * SIDE_ROOM) / input.multiple),
    input.minHeight,
    input.maxHeight,
  );
  const middle: Point = [input.width / 2 + framing.rootRoom, height / 2];
  const placement = placementThrough(middle, centreOf(view), view.angleDeg, gain);
  const window = await photo.window(placement, input.width, height);
  const leastScore = (label: string): number => minScore ?? thresholds[label];
  const detections = decodeDetections(await detector.run(window), detector.description, placement, leastScore).filter(
    (detection) => !isForeign(centreOf(detection)),
  );
  const parts = partsOf(detections);
  const skeleton = buildSkeleton(parts);
  if (!skeleton) return undefined;
  const [main] = skeleton.stems;
  const windowFrame = { ...view, cx: placement.origin[0], cy: placement.origin[1] };
  return {
    detections,
    skeleton,
    extent: boxAround(skeleton.stems.flat(), headingDeg(main[0], lastOf(main))),
    evidence: sum(parts.nodes.filter((node) => !skeleton.strays.includes(node)).map(({ score = 1 }) => score)),
    sharpness: sharpnessNear(
      window,
      main.map((node) => scale(toBoxFrame(windowFrame, node), 1 / gain)),
    ),
  };
}

/** Whether the plant turned out to lie as the network is trained to see it. */
function isWellFramed(view: Box, extent: Box): boolean {
  const [ahead, aside] = toBoxFrame(view, centreOf(extent)).map(Math.abs);
  const fitsAlong = extent.w > 0.82 * view.w && ahead + extent.w / 2 < 0.555 * view.w;
  return fitsAlong && aside + extent.h / 2 < view.h / 2 + 0.03 * view.w && turnDeg(view.angleDeg, extent.angleDeg) < 12;
}

/** Turns the plant to lie along x and fill the detector's input, and looks again while its own skeleton says that it did not. */
export async function lookAtPlant(looking: Looking, firstView: Box): Promise<Look | undefined> {
  let best: Look | undefined;
  let view = firstView;
  for (let looks = 0; looks < MOST_LOOKS; looks++) {
    const look = await lookOnce(looking, view);
    if (!look) break;
    if (!best || look.evidence > STILL_BETTER * best.evidence) best = look;
    if (look !== best || isWellFramed(view, look.extent)) break;
    view = look.extent;
  }
  return best;
}
