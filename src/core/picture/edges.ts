import { distance, interpolate, type Point } from '../geometry/point';
import { leastBy } from '../numbers';
import { sampleChannel, type Raster } from './raster';

const LEAST_CONTRAST = 18;

export const isInside = ({ width, height }: Raster, [x, y]: Point): boolean =>
  x >= 0 && y >= 0 && x <= width && y <= height;

/** Where the green channel is halfway down its steepest fall between two points. JPEG keeps green sharpest. */
export function edgeBetween(raster: Raster, inner: Point, outer: Point, slopePx: number): Point | undefined {
  if (!isInside(raster, inner) || !isInside(raster, outer)) return undefined;
  const steps = Math.ceil(2 * distance(inner, outer));
  const levels = Array.from({ length: steps + 1 }, (_, step) =>
    sampleChannel(raster, ...interpolate(inner, outer, step / steps), 1),
  );
  const span = Math.min(steps, Math.round(2 * slopePx));
  const steepest = leastBy([...Array(steps - 1).keys()], (step) => levels[step + 2] - levels[step]) + 1;
  const [start, end] = [Math.max(0, steepest - span), Math.min(steps, steepest + span)];
  if (levels[start] - levels[end] < LEAST_CONTRAST) return undefined;
  const half = (levels[start] + levels[end]) / 2;
  const below = levels.findIndex((level, step) => step > start && level < half);
  return interpolate(inner, outer, (below - (half - levels[below]) / (levels[below - 1] - levels[below])) / steps);
}
