// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- An ambient module cannot be imported.
/// <reference path="./jstat.d.ts" />
import jStat from 'jstat';

const ALPHA = 0.05;

/** The upper tail, taken directly so that a tiny p keeps its digits. */
export const pOfF = (f: number, df: number, errorDf: number): number =>
  jStat.ibeta(errorDf / (errorDf + df * f), errorDf / 2, df / 2);
/** Two-sided. */
export const pOfT = (t: number, df: number): number => pOfF(t * t, 1, df);
export const criticalT = (df: number, alpha = ALPHA): number => jStat.studentt.inv(1 - alpha / 2, df);

const ranges = new Map<string, number>();

/** The studentised range with the given probability below it. jStat's own inverse strays at Duncan's small probabilities. */
function rangeAt(probability: number, means: number, df: number): number {
  const key = [probability, means, df].join();
  const known = ranges.get(key);
  if (known !== undefined) return known;
  let [low, high] = [0, 32];
  while (high - low > 1e-6) {
    const middle = (low + high) / 2;
    if (jStat.tukey.cdf(middle, means, df) < probability) low = middle;
    else high = middle;
  }
  ranges.set(key, (low + high) / 2);
  return (low + high) / 2;
}

export const criticalRange = (means: number, df: number): number => rangeAt(1 - ALPHA, means, df);

/** As in the printed tables: between these spans the range is interpolated, and past the last it stays. */
const DUNCAN_SPANS = [2, 3, 4, 5, 6, 7, 8, 10, 14, 20, 40, 100];

/** Duncan's least significant studentised range for each span of ranked means, by span. It never falls as the span grows. */
export function duncanRanges(means: number, df: number): number[] {
  const exact = (span: number): number => rangeAt((1 - ALPHA) ** (span - 1), span, df);
  const table = [0, 0];
  for (let span = 2; span <= means; span++) {
    const below = DUNCAN_SPANS.findLast((known) => known <= span) ?? 2;
    const above = DUNCAN_SPANS.find((known) => known >= span) ?? below;
    const share = above === below ? 0 : Math.log(span / below) / Math.log(above / below);
    table.push(Math.max(table[span - 1], exact(below) + share * (exact(above) - exact(below))));
  }
  return table;
}
