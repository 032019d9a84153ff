import fc from 'fast-check';
import { expect, test } from 'vitest';
import { agreement } from '#core/statistics/agreement';
import { duncanRanges } from '#core/statistics/distributions';
import { compactLetters, steppingDown } from '#core/statistics/letters';
import { compareVarieties } from '#core/statistics/variety-comparison';

const close = (value, digits = 4) => expect.closeTo(value, digits);
/** A row of plot values for each variety, a column for each block. */
const trial = (table, environment = '') =>
  Object.entries(table).flatMap(([variety, values]) =>
    values.flatMap((value, block) =>
      value === null ? [] : [{ environment, block: environment + block, plot: environment + block, variety, value }],
    ),
  );
// Sums of squares, by hand: blocks 24, varieties 168, residual 4.
const TABLE = { A: [9, 9, 12], B: [9, 13, 14], C: [18, 20, 22] };

test('a complete block trial', () => {
  expect(compareVarieties(trial(TABLE), ['A'])).toMatchObject({
    anova: [
      { term: 'block', df: 2, ss: close(24) },
      { term: 'variety', df: 2, ss: close(168), f: close(84) },
      { term: 'residual', df: 4, ss: close(4) },
    ],
    p: close(1 / 43 ** 2, 8),
    cvPct: close(100 / 14),
    lsd: close(2.776445 * Math.sqrt(2 / 3)),
    hsd: close(5.0402 / Math.sqrt(3), 3),
    h2: close(83 / 84),
    varieties: [
      { name: 'C', blue: close(20), se: close(Math.sqrt(1 / 3)), pctVsChecks: close(100), letters: 'a' },
      { name: 'B', letters: 'b' },
      { name: 'A', letters: 'b', isCheck: true },
    ],
  });
});

test('the plot is the replicate, however many plants it has', () => {
  const plants = trial(TABLE).flatMap((plot, index) =>
    (index % 2 ? [-3, 3] : [-1, 0, 0, 1]).map((shift) => ({ ...plot, value: plot.value + shift })),
  );
  expect(compareVarieties(plants)).toMatchObject({
    p: close(1 / 43 ** 2, 8),
    varieties: [{ plots: 3, plants: 10 }, {}, {}],
  });
});

test('a missing plot adjusts its variety’s mean, and leaves no single LSD', () => {
  // Yates's estimate of the missing plot is (3 * 38 + 3 * 26 - 104) / 4 = 22.
  const { lsd, varieties } = compareVarieties(trial({ ...TABLE, C: [18, 20, null] }));
  expect([lsd, varieties[0]]).toMatchObject([null, { name: 'C', rawMean: 19, blue: close(20) }]);
});

test('over sites, varieties are tested against their interaction', () => {
  const { p, anova } = compareVarieties([
    ...trial(TABLE, 'east'),
    ...trial({ A: TABLE.C, B: TABLE.B, C: TABLE.A }, 'west'),
  ]);
  expect(anova.map(({ term, df }) => [term, df])).toEqual([
    ['environment', 1],
    ['block', 4],
    ['variety', 2],
    ['interaction', 2],
    ['residual', 8],
  ]);
  expect(anova[2].p).toBeLessThan(0.01);
  expect(p).toBeCloseTo(300 / 336);
});

test.each([
  ['noReplicates', { A: [1], B: [2] }],
  ['oneVariety', { A: [1, 2] }],
  ['disconnected', { A: [1, 2, null, null], B: [null, null, 3, 5] }],
  ['noVariation', { A: [1, 1], B: [2, 2] }],
])('means only: %s', (meansOnly, table) => {
  const comparison = compareVarieties(trial(table));
  expect(comparison).toMatchObject({ meansOnly, p: null, h2: null });
  expect(comparison.varieties[0]).toMatchObject({ letters: null, se: null, blue: expect.any(Number) });
});

test('two means share a letter exactly when they do not differ', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 30 }),
      fc.array(fc.boolean(), { minLength: 900, maxLength: 900 }),
      (count, verdicts) => {
        const differ = (higher, lower) => verdicts[higher * 30 + lower];
        const letters = compactLetters(count, differ).map((text) => text.match(/[a-z]\d*/g));
        expect(letters[0]).toContain('a');
        const pairs = letters.flatMap((own, a) =>
          letters
            .slice(a + 1)
            .map((other, offset) => own.some((letter) => other.includes(letter)) === differ(a, a + 1 + offset)),
        );
        expect(pairs).not.toContain(true);
      },
    ),
  );
});

test('Duncan’s ranges are those of the printed table, and protect the spans within', () => {
  expect(duncanRanges(6, 10).slice(2)).toEqual([3.151, 3.293, 3.376, 3.43, 3.465].map((value) => close(value, 2)));
  expect(
    compactLetters(
      4,
      steppingDown(4, (higher, lower) => lower === 3 || (higher === 0 && lower === 1)),
    ),
  ).toEqual(['a', 'a', 'a', 'b']);
});

test('agreement leaves a ruler’s zero out of relative errors, and gives null for what is undefined', () => {
  const pairs = [
    { ruler: [0], photo: 1 },
    { ruler: [9, 11], photo: 8 },
    { ruler: [20], photo: 20 },
  ];
  expect(agreement(pairs)).toMatchObject({
    n: 3,
    zeroRulerValues: 1,
    mae: 1,
    hae: 2,
    mrePct: 10,
    hrePct: 20,
    bias: close(-1 / 3),
    rmse: close(Math.sqrt(5 / 3)),
    ccc: close(380 / 385),
    rulerSw: close(Math.SQRT2),
  });
  expect(agreement(pairs.slice(0, 1))).toMatchObject({
    mae: 1,
    mrePct: null,
    ccc: null,
    lowerLimit: null,
    rulerSw: null,
  });
  expect(agreement([])).toMatchObject({ n: 0, mae: null, hae: null });
});
