import fc from 'fast-check';
import { expect, test } from 'vitest';
import { centreOf, fromBoxFrame } from '#core/geometry/box';
import { project } from '#core/geometry/homography';
import { placePoint } from '#core/geometry/placement';
import { distance } from '#core/geometry/point';
import { familiarityFlags, familiarityOf, FEATURES } from '#core/model/familiarity';
import { searchSize } from '#core/model/size-search';
import { Random } from '#core/random';
import { arrangeCells, lanesOf } from '#core/tasks/tray';
import { boxesInView, viewOf } from '#core/teach/views';

const THRESHOLDS = { germinated: 0.5, ungerminated: 0.5 };
const PHOTO = { width: 4000, height: 4000 };

test('a tray of any size, turn and slant has each cell once, whatever is missed, doubled or seen beside it', () => {
  const sides = fc.integer({ min: 6, max: 16 });
  fc.assert(
    fc.property(sides, sides, fc.integer({ min: -30, max: 30 }), fc.nat(), (columns, rows, angleDeg, seed) => {
      const random = new Random(seed);
      const [pitch, slant] = [random.between(20, 120), random.between(-0.005, 0.005)];
      const cellAt = (column, row, score = 0.9) => {
        const [x, y] = project([pitch, 0, 0, 0, pitch, 0, slant, 0], [column - columns / 2, row - rows / 2]);
        const [cx, cy] = fromBoxFrame({ cx: 2000, cy: 2000, angleDeg }, [x, y]).map(
          (px) => px + random.normal(0, 0.02 * pitch),
        );
        return {
          label: row === 1 ? 'ungerminated' : 'germinated',
          score,
          cx,
          cy,
          w: 0.8 * pitch,
          h: 0.8 * pitch,
          angleDeg: 0,
        };
      };
      const cells = Array.from({ length: columns * rows }, (_, at) => cellAt(at % columns, Math.floor(at / columns)));
      const seen = cells
        .map((cell, at) => (at % 11 === 3 ? { ...cell, score: 0.1 } : cell))
        .filter((_, at) => at !== 2 * columns + 2);
      const others = [cellAt(-1, 2), cellAt(columns + 3.4, 1.3), cellAt(3.1, 3.1, 0.6)];
      const { boxes, isOrderly } = arrangeCells([...seen, ...others], THRESHOLDS, PHOTO);
      expect([boxes.length, isOrderly]).toEqual([cells.length, true]);
      for (const cell of cells)
        expect(boxes.filter((box) => distance(centreOf(box), centreOf(cell)) < 0.3 * pitch)).toMatchObject([
          { label: cell.label },
        ]);
      const lanes = lanesOf(boxes);
      expect([lanes.columns.length, lanes.rows.length]).toEqual([columns, rows]);
      expect(lanes.rows[1].map(({ label }) => label)).toEqual(Array(columns).fill('ungerminated'));
    }),
    { numRuns: 40 },
  );
});

test('boxes that lie anyhow are no tray', () => {
  const random = new Random(1);
  const scattered = Array.from({ length: 150 }, () => ({
    label: 'germinated',
    score: 0.9,
    cx: random.between(0, 900),
    cy: random.between(0, 900),
    w: 40,
    h: 40,
    angleDeg: 0,
  }));
  expect(arrangeCells(scattered, THRESHOLDS, PHOTO).isOrderly).toBe(false);
  expect(arrangeCells([], THRESHOLDS, PHOTO)).toEqual({ boxes: [], isOrderly: true });
});

test.each([18, 30, 60, 120, 220])(
  'objects of %i pixels end up seen at the size that the model knows',
  async (sidePx) => {
    const model = { tiles: { gain: 0.5 }, oneSize: true, familiarity: { side: { least: 24, usual: 30, most: 42 } } };
    // It sees nothing far from its own size, and pulls what it does see towards that.
    const lookAt = async (gain) => {
      const isSeen = gain * sidePx > 12 && gain * sidePx < 70;
      return {
        gain,
        count: isSeen ? 20 : 0,
        evidence: isSeen ? 15 : 0,
        side: isSeen ? 30 ** 0.2 * (gain * sidePx) ** 0.8 : undefined,
      };
    };
    const { gain } = await searchSize({ width: 1000, height: 1000 }, model, lookAt);
    expect(gain * sidePx).toBeGreaterThan(22);
    expect(gain * sidePx).toBeLessThan(46);
  },
);

test('another subject, another size and blur are unfamiliar, and a further photo like its own is not', () => {
  const random = new Random(2);
  const features = (shift) =>
    Array.from({ length: 20 }, () => Float32Array.from({ length: FEATURES }, () => random.normal(shift, 1)));
  const photo = (changes) => ({
    atObjects: features(0),
    allOver: features(3),
    side: random.between(28, 34),
    sharpness: 0.7,
    ...changes,
  });
  const known = familiarityOf(Array.from({ length: 20 }, () => photo()));
  expect(familiarityFlags(known, photo())).toEqual([]);
  for (const changes of [{ atObjects: features(1) }, { atObjects: [], allOver: features(4) }, { side: 12 }])
    expect(familiarityFlags(known, photo(changes))).toEqual(['unfamiliar']);
  expect(familiarityFlags(known, photo({ sharpness: 0.3 }))).toEqual(['blur', 'unfamiliar']);
});

test('in each of Teach’s views, a box lies where its pixels do', () => {
  fc.assert(
    fc.property(fc.nat(23), fc.integer({ min: 0, max: 179 }), (number, angleDeg) => {
      const box = { label: 'seed', cx: 250, cy: 130, w: 60, h: 20, angleDeg };
      const view = viewOf({ width: 600, height: 400, boxes: [box] }, 320, number, new Random(1));
      const [seen] = boxesInView([box], view, true);
      const ends = [1, -1].map((way) => fromBoxFrame(seen, [(way * seen.w) / 2, 0]));
      const inPhoto = ends.map(([x, y]) => placePoint(view.placement, [x, view.isMirrored ? view.height - y : y]));
      expect(Math.min(...inPhoto.map((end) => distance(end, fromBoxFrame(box, [30, 0]))))).toBeLessThan(1e-6);
    }),
  );
});
