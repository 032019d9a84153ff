import { boxAround, cornersOf, type Box } from '../geometry/box';
import { intersectionOverUnion } from '../geometry/overlap';
import type { Size } from '../photo-result';
import { BoxIndex } from './box-index';
import type { Scored } from './decode-detections';
import type { Tile } from './tiles';

/** What one tile found, in the pixels of the whole picture. */
export interface TileFindings {
  tile: Tile;
  found: Scored[];
}

type Edges = [left: number, top: number, right: number, bottom: number];

interface Piece extends Scored {
  tiles: Tile[];
  /** It ends at a seam, so the object may go on beyond. */
  isCut: boolean;
}

/** A box that ends within this share of its size from a seam may be cut by it. */
const TOUCHING = 0.1;
/** The IoU from which two tiles' boxes are one object. */
const SAME_OBJECT = 0.4;
/** The same for boxes of two classes: tiles can disagree on what an object is. */
const SAME_OBJECT_OTHER_CLASS = 0.75;

const edgesOfTile = ({ left, top, width, height }: Tile): Edges => [left, top, left + width, top + height];

function edgesOf(box: Box): Edges {
  const { cx, cy, w, h } = boxAround(cornersOf(box), 0);
  return [cx - w / 2, cy - h / 2, cx + w / 2, cy + h / 2];
}

function sharedArea(...all: Edges[]): number {
  const span = (axis: number): number =>
    Math.max(0, Math.min(...all.map((edges) => edges[axis + 2])) - Math.max(...all.map((edges) => edges[axis])));
  return span(0) * span(1);
}

/** Compares only what both tiles could see. */
function overlapAtSeam(a: Piece, b: Piece): number {
  if (!a.isCut && !b.isCut) return intersectionOverUnion(a, b);
  const [ours, theirs] = [edgesOf(a), edgesOf(b)];
  return Math.max(
    ...a.tiles.map((tile) => {
      const seam = [tile, b.tiles[0]].map(edgesOfTile);
      const shared = sharedArea(...seam, ours, theirs);
      return shared && shared / (sharedArea(...seam, ours) + sharedArea(...seam, theirs) - shared);
    }),
  );
}

/**
 * One detection for each object. A box near a seam is left to the tile that sees more round it, a whole box is preferred
 * to a cut one, and an object too large for either tile is joined from its pieces.
 */
export function mergeTiles(tiles: readonly TileFindings[], picture: Size, overlap: number): Scored[] {
  if (tiles.length === 1) return tiles[0].found;
  const pieces = tiles.flatMap(({ tile, found }) => {
    const frame = edgesOfTile(tile);
    const isSeam = [frame[0] > 0, frame[1] > 0, frame[2] < picture.width, frame[3] < picture.height];
    const clearances = (edges: Edges): number[] =>
      edges.map((edge, side) => (isSeam[side] ? (side < 2 ? 1 : -1) * (edge - frame[side]) : Infinity));
    return found
      .filter(({ cx, cy }) => Math.min(...clearances([cx, cy, cx, cy])) >= overlap / 3)
      .map((box): Piece => {
        const margin = Math.min(overlap / 4, TOUCHING * Math.max(box.w, box.h));
        return { ...box, tiles: [tile], isCut: Math.min(...clearances(edgesOf(box))) <= margin };
      });
  });
  pieces.sort((a, b) => Number(a.isCut) - Number(b.isCut) || b.score - a.score);

  const index = new BoxIndex<Piece>();
  const kept = new Set<Piece>();
  for (let piece of pieces) {
    const seen = piece;
    const same = index
      .near(seen)
      .filter((other) => kept.has(other) && !other.tiles.includes(seen.tiles[0]))
      .filter(
        (other) => overlapAtSeam(other, seen) > (other.label === seen.label ? SAME_OBJECT : SAME_OBJECT_OTHER_CLASS),
      );
    if (same.some(({ isCut }) => !isCut)) continue;
    for (const other of same) {
      kept.delete(other);
      const whole = boxAround([other, piece].flatMap(cornersOf), other.angleDeg);
      piece = { ...other, ...whole, tiles: [...other.tiles, ...piece.tiles] };
    }
    kept.add(piece);
    index.insert(piece);
  }
  return [...kept].map(({ tiles: _, isCut: __, ...detection }) => detection).sort((a, b) => b.score - a.score);
}
