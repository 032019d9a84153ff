import * as d3 from 'd3-array';

/** Not d3's, which passes over NaN: an undefined statistic must stay so. */
export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const mean = (values: readonly number[]): number => sum(values) / values.length;
export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

/** Interpolates between the two nearest ranks. */
export const quantile = (values: readonly number[], fraction: number): number => d3.quantile(values, fraction) ?? NaN;

export const median = (values: readonly number[]): number => (values.length > 2 ? quantile(values, 0.5) : mean(values));

export function round(value: number, decimals: number): number {
  return Math.round(value * 10 ** decimals) / 10 ** decimals;
}

/** The first item with the least cost. The list must not be empty. */
export const leastBy = <T>(items: readonly T[], cost: (item: T) => number): T => d3.least(items, cost) ?? items[0];

export const harmonicMean = (values: readonly number[]): number => 1 / mean(values.map((value) => 1 / value));

/** About the mean. */
export function sumOfSquares(values: readonly number[]): number {
  const middle = mean(values);
  return sum(values.map((value) => (value - middle) ** 2));
}

/** The sample's, with divisor n - 1. */
export const deviation = (values: readonly number[]): number => Math.sqrt(sumOfSquares(values) / (values.length - 1));

export const groupsOf = <T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] => [
  ...d3.group(items, keyOf).values(),
];

/** A statistic that is undefined is null, never 0 or NaN. */
export const orNull = (value: number): number | null => (Number.isFinite(value) ? value : null);

/** At most so many, from all through the list. */
export const thinned = <Item>(items: readonly Item[], most: number): Item[] =>
  items.filter(
    (_, index) => Math.floor((index * most) / items.length) > Math.floor(((index - 1) * most) / items.length),
  );
