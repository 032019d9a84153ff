import type { Point } from '../geometry/point';
import type { Raster } from './raster';

const REACH = 10;
const WIDE_STEP = 4;

/**
 * How sharp the edges round some points are: 1 for perfect steps, falling to 0.25 as they turn into slopes.
 * It is the worse of the two axes, as a shaken camera smears along one.
 */
export function sharpnessNear({ pixels, width, height }: Raster, points: readonly Point[]): number {
  const ratios = [3, 3 * width].map((step) => {
    let [narrow, wide] = [0, 0];
    for (const [x, y] of points) {
      for (let row = Math.max(0, Math.round(y) - REACH); row < Math.min(height - WIDE_STEP, y + REACH); row++) {
        for (
          let column = Math.max(0, Math.round(x) - REACH);
          column < Math.min(width - WIDE_STEP, x + REACH);
          column++
        ) {
          const green = (row * width + column) * 3 + 1;
          narrow += (pixels[green + 2 * step] - pixels[green + step]) ** 2;
          wide += (pixels[green + WIDE_STEP * step] - pixels[green]) ** 2;
        }
      }
    }
    return wide > 0 ? (WIDE_STEP * narrow) / wide : 0;
  });
  return Math.min(...ratios);
}
