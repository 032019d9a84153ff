import { deviation, mean, orNull, sum, sumOfSquares } from '../numbers';
import { criticalT, pOfT } from './distributions';

/** One plant: every repeat of the ruler, and the value from its photos. */
export interface Pair {
  ruler: readonly number[];
  photo: number;
}

const Z = 1.96;

/** The pooled deviation of repeats within plants. */
export function withinDeviation(repeats: readonly (readonly number[])[]): number {
  return Math.sqrt(sum(repeats.map(sumOfSquares)) / sum(repeats.map((values) => values.length - 1)));
}

function line(x: number[], y: number[]): { slope: number; r: number; covariance: number } {
  const [meanX, meanY] = [mean(x), mean(y)];
  const products = sum(x.map((value, index) => (value - meanX) * (y[index] - meanY)));
  return {
    slope: products / sumOfSquares(x),
    r: products / Math.sqrt(sumOfSquares(x) * sumOfSquares(y)),
    covariance: products / x.length,
  };
}

/** Lin's concordance, with divisor n, and its interval by Fisher's z. */
function concordance(x: number[], y: number[]): { ccc: number; low: number; high: number } {
  const { r, covariance } = line(x, y);
  const [varianceX, varianceY] = [x, y].map((values) => sumOfSquares(values) / values.length);
  const shift = (mean(x) - mean(y)) ** 2;
  const ccc = (2 * covariance) / (varianceX + varianceY + shift);
  const [u2, rest] = [shift / Math.sqrt(varianceX * varianceY), 1 - ccc ** 2];
  const variance =
    ((1 - r ** 2) * ccc ** 2) / (rest * r ** 2) +
    (2 * ccc ** 3 * (1 - ccc) * u2) / (r * rest ** 2) -
    (ccc ** 4 * u2 ** 2) / (2 * r ** 2 * rest ** 2);
  const reach = 1.959964 * Math.sqrt(variance / (x.length - 2));
  return { ccc, low: Math.tanh(Math.atanh(ccc) - reach), high: Math.tanh(Math.atanh(ccc) + reach) };
}

const highest = (values: number[]): number => values.reduce((a, b) => Math.max(a, b), -Infinity);

/** How well photos agree with the ruler. Errors are photo minus ruler; what these pairs cannot define is null. */
export function agreement(pairs: readonly Pair[]) {
  const n = pairs.length;
  const [x, y] = [pairs.map(({ ruler }) => mean(ruler)), pairs.map(({ photo }) => photo)];
  const errors = y.map((value, index) => value - x[index]);
  const sizes = errors.map(Math.abs);
  const relative = sizes.flatMap((size, index) => (x[index] === 0 ? [] : [(100 * size) / x[index]]));
  const [bias, sd, squared] = [mean(errors), n > 1 ? deviation(errors) : NaN, sum(errors.map((error) => error ** 2))];
  const t = n > 1 ? criticalT(n - 1) : NaN;
  const [fit, trend, lin] = [
    line(x, y),
    line(
      x.map((value, index) => (value + y[index]) / 2),
      errors,
    ),
    concordance(x, y),
  ];
  const trendT = trend.r * Math.sqrt((n - 2) / (1 - trend.r ** 2));
  const rulerSw = withinDeviation(pairs.map(({ ruler }) => ruler));
  const figures = {
    mae: mean(sizes),
    hae: highest(sizes),
    mrePct: mean(relative),
    hrePct: highest(relative),
    bias,
    biasMargin: (t * sd) / Math.sqrt(n),
    rmse: Math.sqrt(squared / n),
    sd,
    lowerLimit: bias - Z * sd,
    upperLimit: bias + Z * sd,
    limitMargin: t * sd * Math.sqrt(1 / n + Z ** 2 / (2 * (n - 1))),
    r2: fit.r ** 2,
    r2Identity: 1 - squared / sumOfSquares(x),
    slope: fit.slope,
    intercept: mean(y) - fit.slope * mean(x),
    ccc: n > 1 ? lin.ccc : NaN,
    cccLow: lin.low,
    cccHigh: lin.high,
    trendSlope: trend.slope,
    trendP: n > 2 && Number.isFinite(trendT) ? pOfT(trendT, n - 2) : NaN,
    exactPct: 100 * mean(sizes.map((size) => Number(size < 0.5))),
    withinOnePct: 100 * mean(sizes.map((size) => Number(size <= 1))),
    rulerSw,
    rulerRepeatability: Z * Math.SQRT2 * rulerSw,
  };
  const defined = Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, orNull(value)])) as Record<
    keyof typeof figures,
    number | null
  >;
  return { n, zeroRulerValues: n - relative.length, ...defined };
}
export type Agreement = ReturnType<typeof agreement>;
