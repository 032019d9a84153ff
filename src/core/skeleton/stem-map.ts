import type { Placement } from '../geometry/placement';
import { toRadians, type Point } from '../geometry/point';
import type { Grid } from '../picture/regions';

/** The network's belief, from 0 to 1, that a stem runs through a place of the photo. */
export type StemMap = (place: Point) => number;

/** Below this, a place is bare backdrop. */
const BARE_BELOW = 0.06;
/** How far a bent link's middle may lie beside the straight one, as shares of its length. */
const BOWS = [0, 0.08, -0.08, 0.18, -0.18];
/** Of the plant's length, between two samples. */
const SAMPLE_EVERY = 0.012;

/** `placement` lays the grid's cells in the photo. */
export function stemMapOf({ values, width, height }: Grid, { origin, angleDeg, gain }: Placement): StemMap {
  const [cos, sin] = [Math.cos(toRadians(angleDeg)) / gain, Math.sin(toRadians(angleDeg)) / gain];
  return ([photoX, photoY]) => {
    const [x, y] = [photoX - origin[0], photoY - origin[1]];
    const [column, row] = [Math.floor(x * cos + y * sin), Math.floor(y * cos - x * sin)];
    return column >= 0 && row >= 0 && column < width && row < height ? values[row * width + column] : 0;
  };
}

/** How much of a link, bent as suits it best, lies on no stem: as a share of the plant's length. */
export function bareShare(stemAt: StemMap, [fromX, fromY]: Point, [toX, toY]: Point, lengthPx: number): number {
  const [dx, dy] = [toX - fromX, toY - fromY];
  const steps = Math.ceil(Math.hypot(dx, dy) / (SAMPLE_EVERY * lengthPx));
  let least = steps;
  for (const bow of BOWS) {
    let bare = 0;
    for (let step = 1; step < steps && bare < least; step++) {
      const [along, aside] = [step / steps, 4 * bow * (step / steps) * (1 - step / steps)];
      if (stemAt([fromX + along * dx - aside * dy, fromY + along * dy + aside * dx]) < BARE_BELOW) bare++;
    }
    least = Math.min(least, bare);
  }
  return least * SAMPLE_EVERY;
}
