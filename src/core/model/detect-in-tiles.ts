import type { Size } from '../photo-result';
import type { Scored } from './decode-detections';
import type { Tiling } from './description';
import { mergeTiles, type TileFindings } from './merge-tiles';
import { splitTile, tilesOver, type Tile } from './tiles';

/** What a network finds in one tile, in the pixels of the whole picture, and whether it ran out of room for more. */
export type TileLook = (tile: Tile) => Promise<{ found: Scored[]; isFull: boolean }>;

/** Everything in a picture of any size. A tile that fills the network's output is seen again in parts, so nothing caps the count. */
export async function detectInTiles(picture: Size, tiling: Tiling, look: TileLook): Promise<Scored[]> {
  const waiting = tilesOver({ left: 0, top: 0, width: picture.width, height: picture.height }, tiling);
  const findings: TileFindings[] = [];
  for (const tile of waiting) {
    const { found, isFull } = await look(tile);
    const parts = isFull ? splitTile(tile, tiling) : undefined;
    if (parts) waiting.push(...parts);
    else findings.push({ tile, found });
  }
  return mergeTiles(findings, picture, tiling.overlap);
}
