export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const mean = (values: readonly number[]): number => sum(values) / values.length;
export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

/** Interpolates between the two nearest ranks. */
export function quantile(values: readonly number[], fraction: number): number {
  const sorted = Float64Array.from(values).sort();
  const rank = fraction * (sorted.length - 1);
  const below = sorted[Math.floor(rank)];
  return below + (sorted[Math.ceil(rank)] - below) * (rank % 1);
}

export const median = (values: readonly number[]): number => (values.length > 2 ? quantile(values, 0.5) : mean(values));

export function round(value: number, decimals: number): number {
  return Math.round(value * 10 ** decimals) / 10 ** decimals;
}

/** The first item with the least cost. The list must not be empty. */
export function leastBy<T>(items: readonly T[], cost: (item: T) => number): T {
  let [best, least] = [items[0], Infinity];
  for (const item of items) {
    const value = cost(item);
    if (value < least) [best, least] = [item, value];
  }
  return best;
}

export const harmonicMean = (values: readonly number[]): number => 1 / mean(values.map((value) => 1 / value));

/** About the mean. */
export function sumOfSquares(values: readonly number[]): number {
  const middle = mean(values);
  return sum(values.map((value) => (value - middle) ** 2));
}

/** The sample's, with divisor n - 1. */
export const deviation = (values: readonly number[]): number => Math.sqrt(sumOfSquares(values) / (values.length - 1));

/** In order of first appearance. */
export function groupBy<T, Key>(items: readonly T[], keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

export const groupsOf = <T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] => [
  ...groupBy(items, keyOf).values(),
];

/** A statistic that is undefined is null, never 0 or NaN. */
export const orNull = (value: number): number | null => (Number.isFinite(value) ? value : null);
