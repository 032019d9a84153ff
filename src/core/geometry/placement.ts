import { fromBoxFrame, type Box } from './box';
import type { InputPoint, Point } from './point';

/** Where one coordinate frame lies in another: scaled by `gain`, turned clockwise, then moved to `origin`. */
export interface Placement {
  origin: Point;
  angleDeg: number;
  gain: number;
}

export function placePoint({ origin, angleDeg, gain }: Placement, [x, y]: InputPoint | Point): Point {
  return fromBoxFrame({ cx: origin[0], cy: origin[1], w: 0, h: 0, angleDeg }, [x * gain, y * gain]);
}

export function placeBox(placement: Placement, box: Box): Box {
  const [cx, cy] = placePoint(placement, [box.cx, box.cy]);
  return { cx, cy, w: box.w * placement.gain, h: box.h * placement.gain, angleDeg: box.angleDeg + placement.angleDeg };
}

/** The placement with the given turn and gain that carries `from` onto `to`. */
export function placementThrough(from: InputPoint | Point, to: Point, angleDeg: number, gain: number): Placement {
  return { origin: placePoint({ origin: to, angleDeg, gain: -gain }, from), angleDeg, gain };
}
