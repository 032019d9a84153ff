import { DENSITY_COLOUR, densityCells } from '#core/picture/density-cells';
import type { DensityMap } from '#core/tasks/density';
import type { Editor } from '../state/editor';
import type { Brush } from './paint';
import { toScreen, type View } from './view';

export const shownDensity = ({ showDensity, hideAll, measurement }: Editor): DensityMap | undefined =>
  showDensity && !hideAll && measurement?.kind === 'count' ? measurement.density : undefined;

export function paintDensity(brush: Brush, view: View, map: DensityMap): void {
  brush.fillStyle = DENSITY_COLOUR;
  for (const { x, y, opacity } of densityCells(map)) {
    // On whole pixels, or a line would show between neighbouring cells.
    const [left, top] = toScreen(view, [x, y]).map(Math.round);
    const [right, bottom] = toScreen(view, [x + map.cellWidth, y + map.cellHeight]).map(Math.round);
    brush.globalAlpha = opacity;
    brush.fillRect(left, top, right - left, bottom - top);
  }
  brush.globalAlpha = 1;
}
