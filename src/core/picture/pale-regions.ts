import type { Raster } from './raster';
import { regionsAbove, type Grid } from './regions';

const SEARCH_SIDE = 480;
/** Levels of whiteness to cut the picture at: white paper stands alone at one of them, whatever the light. */
const LEVELS = [70, 110, 150, 180, 205, 228];
const SMALLEST_CELLS = 12;

/** The pale things in a picture, as the cells of a coarse grid, for each level. */
export interface PaleRegions extends Omit<Grid, 'values'> {
  /** Pixels to a cell. */
  stride: number;
  levels: number[][][];
}

export function paleRegions({ pixels, width, height }: Raster): PaleRegions {
  const stride = Math.ceil(Math.max(width, height) / SEARCH_SIDE);
  const grid = { width: Math.floor(width / stride), height: Math.floor(height / stride) };
  const values = new Uint8Array(grid.width * grid.height);
  for (let row = 0, cell = 0; row < grid.height; row++) {
    for (let column = 0; column < grid.width; column++) {
      const offset = ((row * stride + (stride >> 1)) * width + column * stride + (stride >> 1)) * 3;
      values[cell++] = Math.min(pixels[offset], pixels[offset + 1], pixels[offset + 2]);
    }
  }
  const levels = LEVELS.map((level) =>
    regionsAbove({ values, ...grid }, level).filter(({ length }) => length >= SMALLEST_CELLS),
  );
  return { ...grid, stride, levels };
}
