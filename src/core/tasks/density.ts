import type { Detection } from '../detection';
import { clamp, round } from '../numbers';
import type { Size } from '../photo-result';

/** A grid over the photo, from its top left corner. The cells divide it evenly, so that all cover the same ground. */
export interface DensityMap {
  cellWidth: number;
  cellHeight: number;
  /** Null with no ground resolution. */
  cellM2: number | null;
  /** Box centres in each cell, row by row. */
  counts: number[][];
}

/** A cell is this many boxes across, so that it holds several at an ordinary density. */
const BOXES_ACROSS = 5;
const CELLS_ALONG = { least: 4, most: 60 };

export function densityMap(boxes: readonly Detection[], { width, height }: Size, pxPerCm: number | null): DensityMap {
  const longSide = Math.max(width, height);
  const usual = boxes.reduce((total, { w, h }) => total + Math.sqrt(w * h), 0) / boxes.length || longSide;
  const side = longSide / clamp(longSide / (BOXES_ACROSS * usual), CELLS_ALONG.least, CELLS_ALONG.most);
  const [columns, rows] = [width, height].map((length) => Math.max(1, Math.round(length / side)));
  const [cellWidth, cellHeight] = [width / columns, height / rows];
  const counts = Array.from({ length: rows }, () => new Array<number>(columns).fill(0));
  for (const { cx, cy } of boxes)
    counts[clamp(Math.floor(cy / cellHeight), 0, rows - 1)][clamp(Math.floor(cx / cellWidth), 0, columns - 1)]++;
  const cellM2 = pxPerCm && round((cellWidth * cellHeight) / (100 * pxPerCm) ** 2, 4);
  return { cellWidth, cellHeight, cellM2, counts };
}
