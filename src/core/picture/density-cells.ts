import type { DensityMap } from '../tasks/density';

/** One hue, and far from the green of a crop. */
export const DENSITY_COLOUR = '#d6219c';
export const DENSEST_OPACITY = 0.5;

export const densestCount = ({ counts }: DensityMap): number => Math.max(1, ...counts.flat());

/** What to fill, in the photo's pixels. */
export function densityCells(map: DensityMap): { x: number; y: number; opacity: number }[] {
  const most = densestCount(map);
  return map.counts.flatMap((row, down) =>
    row.map((count, across) => ({
      x: across * map.cellWidth,
      y: down * map.cellHeight,
      opacity: (DENSEST_OPACITY * count) / most,
    })),
  );
}
