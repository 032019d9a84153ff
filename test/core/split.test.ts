import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assignParts, DEFAULT_PLAN, parseRatio, SPLIT_NAMES } from '#core/dataset/split';

const member = (index, ties, variety = null) => ({ hash: `h${index}`, ties, variety, isWanted: true });
const singles = (count, varietyOf = () => null) =>
  Array.from({ length: count }, (_, index) => member(index, [`p${index}`], varietyOf(index)));
const sizes = (parts, among = () => true) =>
  SPLIT_NAMES.map((part) => [...parts].filter(([each, its]) => its === part && among(each)).length);

const plans = fc.record({
  ratio: fc.tuple(fc.integer({ min: 1, max: 9 }), fc.nat(5), fc.nat(5)),
  seed: fc.nat(),
  groupBy: fc.constant('plant'),
});
const photoSets = fc
  .array(fc.record({ ties: fc.array(fc.nat(80), { minLength: 1, maxLength: 2 }), variety: fc.nat(4) }), {
    maxLength: 70,
    size: 'max',
  })
  .map((photos) => photos.map(({ ties, variety }, index) => member(index, ties.map(String), `v${variety}`)));

test('as photos come in, no group ever spans two parts and nothing held out enters training', () => {
  fc.assert(
    fc.property(photoSets, plans, (photos, plan) => {
      for (let count = 10; count < photos.length + 10; count += 10) {
        const parts = assignParts(photos.slice(0, count), plan);
        const partOfTie = new Map();
        for (const photo of photos.slice(0, count)) {
          const part = parts.get(photo);
          expect(plan.ratio[SPLIT_NAMES.indexOf(part)]).toBeGreaterThan(0);
          if (photo.part === 'test') expect(part).toBe('test');
          if (photo.part === 'validation') expect(part).not.toBe('train');
          for (const tie of photo.ties) {
            expect(partOfTie.get(tie) ?? part).toBe(part);
            partOfTie.set(tie, part);
          }
          photo.part = part;
        }
      }
    }),
  );
});

test('the seed and the photos decide the split, and their order does not', () => {
  const photos = singles(50);
  const partsWith = (members, seed) =>
    photos.map((photo) => assignParts(members, { ...DEFAULT_PLAN, seed }).get(photo));
  expect(partsWith(photos.toReversed(), 1)).toEqual(partsWith(photos, 1));
  expect(partsWith(photos, 2)).not.toEqual(partsWith(photos, 1));
});

test.each([
  [1, [1, 0, 0]],
  [3, [1, 1, 1]],
  [10, [7, 2, 1]],
  [300, [210, 60, 30]],
])('%i plants are split %j', (count, expected) => {
  expect(sizes(assignParts(singles(count), DEFAULT_PLAN))).toEqual(expected);
});

test('each variety, and the whole, is near the ratio', () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 40 }), fc.integer({ min: 2, max: 20 }), plans, (varieties, each, plan) => {
      const parts = assignParts(
        singles(varieties * each, (index) => `v${index % varieties}`),
        plan,
      );
      const total = plan.ratio[0] + plan.ratio[1] + plan.ratio[2];
      const worst = (counts, all) => Math.max(...counts.map((n, at) => Math.abs(n - (all * plan.ratio[at]) / total)));
      expect(worst(sizes(parts), varieties * each)).toBeLessThan(2);
      for (let at = 0; at < varieties; at++)
        expect(
          worst(
            sizes(parts, ({ variety }) => variety === `v${at}`),
            each,
          ),
        ).toBeLessThan(2);
    }),
  );
});

test('a test plant whose photo was excluded keeps its later photos in the test part', () => {
  const later = member(1, ['plant']);
  const parts = assignParts([{ ...member(0, ['plant']), part: 'test', isWanted: false }, later], DEFAULT_PLAN);
  expect(parts.get(later)).toBe('test');
});

test('reads a ratio as people type it', () => {
  expect(['7:2:1', '0.8:0.2', '7：2：1', ' 70 : 20 : 10'].map(parseRatio)).toEqual([
    [7, 2, 1],
    [0.8, 0.2, 0],
    [7, 2, 1],
    [70, 20, 10],
  ]);
  for (const text of ['7', '7::1', '0:1:1', '7:-2:1', 'a:b', '1:1:1:1']) expect(parseRatio(text)).toBeUndefined();
});
