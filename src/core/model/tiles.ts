import type { Size } from '../photo-result';
import { OUTSIDE_GREY, type Raster } from '../picture/raster';
import type { Tiling } from './description';

/** A part of the resized picture. It may reach past the picture's right and lower edges. */
export interface Tile extends Size {
  left: number;
  top: number;
}

export const roundUp = (length: number, multiple: number): number => multiple * Math.ceil(length / multiple);

/** The fewest spans that cover a length, as short as can be. They start on multiples, so all tiles share the network's grid. */
function spansOver(length: number, tiling: Tiling): { start: number; length: number }[] {
  const padded = roundUp(length, tiling.multiple);
  if (padded <= tiling.side) return [{ start: 0, length: padded }];
  const overlap = roundUp(tiling.overlap, tiling.multiple);
  const count = Math.ceil((padded - overlap) / (tiling.side - overlap));
  const startOf = (index: number): number => roundUp(((padded - overlap) * index) / count, tiling.multiple);
  return Array.from({ length: count }, (_, index) => ({
    start: startOf(index),
    length: startOf(index + 1) + overlap - startOf(index),
  }));
}

export function tilesOver({ left, top, width, height }: Tile, tiling: Tiling): Tile[] {
  return spansOver(height, tiling).flatMap((row) =>
    spansOver(width, tiling).map((column) => ({
      left: left + column.start,
      top: top + row.start,
      width: column.length,
      height: row.length,
    })),
  );
}

/** Its halves or quarters, or nothing if it is so small that they would be mostly overlap. */
export function splitTile(tile: Tile, tiling: Tiling): Tile[] | undefined {
  const overlap = roundUp(Math.max(1, tiling.overlap), tiling.multiple);
  const side = roundUp((Math.max(tile.width, tile.height) + overlap) / 2, tiling.multiple);
  return side > 2 * overlap ? tilesOver(tile, { ...tiling, side }) : undefined;
}

export function cutTile(picture: Raster, { left, top, width, height }: Tile): Raster {
  const pixels = new Uint8Array(width * height * 3).fill(OUTSIDE_GREY);
  const [from, to] = [Math.max(0, left), Math.min(picture.width, left + width)];
  for (let row = Math.max(0, top); row < Math.min(picture.height, top + height); row++) {
    const start = row * picture.width;
    pixels.set(picture.pixels.subarray((start + from) * 3, (start + to) * 3), ((row - top) * width + from - left) * 3);
  }
  return { pixels, width, height };
}
