import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { intersectionOverUnion } from '#core/geometry/overlap';
import { suppressOverlaps, type Scored } from '#core/model/decode-detections';
import { detectInTiles, type TileLook } from '#core/model/detect-in-tiles';
import { cutTile, tilesOver } from '#core/model/tiles';
import { Random } from '#core/random';

const TILING = { side: 512, overlap: 96, multiple: 32 };

/** Objects that do not touch, one to a cell. */
function scatter(seed: number, width: number, height: number, cell: number): Scored[] {
  const random = new Random(seed);
  const objects = [];
  for (let top = 0; top + cell <= height; top += cell) {
    for (let left = 0; left + cell <= width; left += cell) {
      const [w, h] = [random.between(0.3, 0.9) * cell, random.between(0.3, 0.9) * cell];
      const [cx, cy] = [left + random.between(w / 2, cell - w / 2), top + random.between(h / 2, cell - h / 2)];
      objects.push({ label: 'tassel', score: random.between(0.5, 1), cx, cy, w, h, angleDeg: 0 });
    }
  }
  return objects;
}

/** A perfect network with room for so many boxes: it boxes whatever part of an object is in its tile. */
const seeing =
  (objects: Scored[], room = Infinity): TileLook =>
  ({ left, top, width, height }) => {
    const found = objects.flatMap((box) => {
      const [x0, x1] = [Math.max(left, box.cx - box.w / 2), Math.min(left + width, box.cx + box.w / 2)];
      const [y0, y1] = [Math.max(top, box.cy - box.h / 2), Math.min(top + height, box.cy + box.h / 2)];
      return x1 > x0 && y1 > y0 ? [{ ...box, cx: (x0 + x1) / 2, cy: (y0 + y1) / 2, w: x1 - x0, h: y1 - y0 }] : [];
    });
    return Promise.resolve({ found: found.slice(0, room), isFull: found.length >= room });
  };

describe('tiles', () => {
  it('cover any picture, within the side and on the grid', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 9000 }), fc.integer({ min: 0, max: 200 }), (width, overlap) => {
        const tiles = tilesOver({ left: 0, top: 0, width, height: 40 }, { ...TILING, overlap });
        expect(tiles[0].left).toBe(0);
        tiles.forEach((tile, index) => {
          expect([tile.left % 32, tile.width % 32, tile.height]).toEqual([0, 0, 64]);
          expect(tile.width).toBeLessThanOrEqual(512);
          const next = tiles.at(index + 1);
          expect(tile.left + tile.width).toBeGreaterThanOrEqual(next ? next.left + overlap : width);
        });
      }),
    );
  });

  it('are grey past the picture', () => {
    const picture = { pixels: Uint8Array.of(1, 2, 3, 4, 5, 6), width: 2, height: 1 };
    expect([...cutTile(picture, { left: 1, top: 0, width: 2, height: 2 }).pixels]).toEqual([
      4,
      5,
      6,
      ...new Array<number>(9).fill(114),
    ]);
  });

  it.each([
    ['small', 50, Infinity],
    ['larger than the overlap', 330, Infinity],
    ['more than the network has room for', 30, 150],
  ])('give each object once and whole, when they are %s', async (_, cell, room) => {
    for (let seed = 0; seed < 4; seed++) {
      const picture = { width: 1400 + 37 * seed, height: 1100 };
      const objects = scatter(seed, picture.width, picture.height, cell);
      const found = await detectInTiles(picture, TILING, seeing(objects, room));
      expect(found).toHaveLength(objects.length);
      expect(objects.filter((box) => !found.some((other) => intersectionOverUnion(box, other) > 0.99))).toEqual([]);
    }
  });
});

describe('suppressing overlaps', () => {
  it('keeps the best of each of 20,000 pairs', () => {
    const objects = scatter(1, 4000, 2000, 20);
    const echoes = objects.map((box) => ({ ...box, cx: box.cx + 0.5, score: box.score / 2 }));
    const kept = suppressOverlaps([...echoes, ...objects], { overlaps: { tassel: 0.5 } });
    expect(kept).toHaveLength(20_000);
    expect(kept.every(({ score }) => score >= 0.5)).toBe(true);
  });

  it('crosses classes only when the model says so', () => {
    const [box] = scatter(1, 50, 50, 50);
    const rivals = [{ ...box, label: 'weed', score: 0.2 }, box];
    expect(suppressOverlaps(rivals, { overlaps: {} })).toHaveLength(2);
    expect(suppressOverlaps(rivals, { overlaps: {}, overlapAcrossClasses: 0.6 })).toEqual([box]);
  });
});
