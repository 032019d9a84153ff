import fc from 'fast-check';
import { expect, test } from 'vitest';
import { project } from '#core/geometry/homography';
import { distance } from '#core/geometry/point';
import { disagreeing } from '#core/reports/left-out';
import { barsOf, CARD_CORNERS, widthMmOf } from '#core/scale/card';
import { sameDisc } from '#core/scale/choose-disc';
import { levelling, scaleOf } from '#core/scale/scale';
import { usualDiscPx } from '#core/scale/series';
import { matchPlant } from '#core/sheets/match-plant';

const round = (w) => ({ cx: 10 * w, cy: 0, w, h: w, angleDeg: 0 });
/** A 4 cm disc is 88 pixels across, and the pods are 4.5 cm long. */
const scaled = (widths, { podPx = 99, ...source } = {}) =>
  scaleOf({ discs: widths.map(round), podPx }, { discCm: 4, ...source });

test('a card’s bars give its width, and give none if one or two of them are misread', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 511 }),
      fc.uniqueArray(fc.nat(15), { minLength: 1, maxLength: 2 }),
      (widthMm, misread) => {
        expect(widthMmOf(barsOf(widthMm))).toBe(widthMm);
        expect(widthMmOf(barsOf(widthMm).map((isBlack, bar) => isBlack !== misread.includes(bar)))).toBeUndefined();
      },
    ),
  );
  for (const isBlack of [true, false]) expect(widthMmOf(Array(16).fill(isBlack))).toBeUndefined();
});

test('under any view of the bench, a card gives the true distance between any two places', () => {
  const within = (limit) => fc.double({ min: -limit, max: limit, noNaN: true });
  const place = fc.tuple(within(50), within(50));
  fc.assert(
    fc.property(within(10), within(0.004), within(0.004), place, place, (turn, g, h, from, to) => {
      const view = [20, turn, 1300, -turn, 18, 900, g, h];
      const card = { widthCm: 16, corners: CARD_CORNERS.map(([x, y]) => project(view, [16 * x, 16 * y])) };
      const [level, { pxPerCm }] = [levelling(card), scaleOf({ discs: [], card }, {})];
      expect(distance(level(project(view, from)), level(project(view, to))) / pxPerCm).toBeCloseTo(
        distance(from, to),
        4,
      );
    }),
  );
});

test('among round things, only the one that suits the plant gives a scale', () => {
  expect(scaled([193, 88])).toMatchObject({ pxPerCm: 22, flags: [] });
  expect(scaled([88, 54])).toMatchObject({ pxPerCm: 22, flags: [] });
  expect(scaled([54])).toEqual({ pxPerCm: null, flags: ['doubtfulScale'] });
  expect(scaled([120, 88])).toEqual({ pxPerCm: null, flags: ['severalDiscs', 'doubtfulScale'] });
  expect(scaled([193, 88], { podPx: null }).pxPerCm).toBeNull();
  expect(scaled([54], { disc: round(54) })).toMatchObject({ pxPerCm: 13.5, flags: [] });
});

test('the photos before and after settle a choice, and doubt a lone disc unless the plant has grown with it', () => {
  expect(scaled([120, 88], { usualDiscPx: 90 }).pxPerCm).toBe(22);
  expect(scaled([120], { usualDiscPx: 90 }).flags).toEqual(['doubtfulScale']);
  expect(scaled([176], { usualDiscPx: 90, podPx: 198 })).toMatchObject({ pxPerCm: 44, flags: [] });
});

test('a series speaks only where it agrees with itself', () => {
  const usual = (...widths) => {
    const photos = widths.map((w) => ({ series: 'one', marks: { discs: [round(w)] } }));
    return photos.map((_, index) => usualDiscPx(photos, index));
  };
  expect(usual(88, 100, 192, 112, 96)).toEqual([null, null, 98, null, null]);
  // The camera was moved once, and then for every photo.
  for (const widths of [
    [...Array(6).fill(88), ...Array(6).fill(150)],
    [50, 80, 130, 200, 60, 110],
  ])
    expect(usual(...widths).filter(Boolean)).toEqual([]);
});

test('of a plant’s photos, those far from the others disagree', () => {
  expect(disagreeing([24.9, 54.9])).toEqual([true, true]);
  expect(disagreeing([60, 61, 40, null])).toEqual([false, false, true, false]);
  expect(disagreeing([60, 63])).toEqual([false, false]);
});

test.each([
  ['1-10', undefined],
  ['1-2', undefined],
  ['P1_12', undefined],
  ['1_2', '1'],
  ['1 (12)', '1'],
  ['P1-2', 'P1'],
  ['P1_20260930', 'P1'],
])('the photo %s is of %s', (name, plant) => {
  expect(matchPlant(name, 'card', (id) => ['1', 'P1'].find((known) => known === id))).toBe(plant);
});

test('a card and a disc that disagree as a printer would make them give no scale, until a person says', () => {
  const card = { widthCm: 16, corners: CARD_CORNERS.map(([x, y]) => [352 * x, 352 * y]) };
  const withDisc = (w, source) => scaleOf({ discs: [round(w)], card }, { discCm: 4, ...source }).pxPerCm;
  expect([withDisc(89), withDisc(95), withDisc(95, { trustsCard: true }), withDisc(190)]).toEqual([22, null, 22, 22]);
});

test('a choice of disc carries to a photo of the same things from further off, and to no other', () => {
  const marks = (...widths) => ({ discs: widths.map(round) });
  expect(sameDisc(marks(124, 100), 1, marks(100, 81)).w).toBe(81);
  for (const other of [marks(100), marks(160, 100)]) expect(sameDisc(marks(124, 100), 1, other)).toBeUndefined();
  expect([sameDisc(marks(100), 0, marks(104))?.w, sameDisc(marks(100), 0, marks(130))]).toEqual([104, undefined]);
});
