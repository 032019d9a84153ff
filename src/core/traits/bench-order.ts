import type { Path } from '../geometry/path';
import { centroid } from '../geometry/point';
import { sumOfSquares } from '../numbers';

/** Each plant's place in the row that they lie in, from 0: from left to right, or from top to bottom if the row runs that way. */
export function placesInRow(plants: readonly { stems: readonly Path[] }[]): number[] {
  if (plants.length < 2) return plants.map(() => 0);
  const middles = plants.map(({ stems }) => centroid(stems[0]));
  const [xs, ys] = [middles.map(([x]) => x), middles.map(([, y]) => y)];
  const along = sumOfSquares(xs) >= sumOfSquares(ys) ? xs : ys;
  const order = [...along.keys()].sort((a, b) => along[a] - along[b]);
  return plants.map((_, index) => order.indexOf(index));
}

/**
 * For each plant found in a photo, which of the photo's specimens it is, or -1. With one specimen, that is the first
 * found. With several, they go by their row, and only if the numbers agree: a missed plant must not shift the rest.
 */
export function specimenPositions(places: readonly number[], specimens: number): number[] {
  if (specimens <= 1) return places.map((_, index) => (index === 0 ? 0 : -1));
  return places.map((place) => (places.length === specimens ? place : -1));
}

/** Of a plant that its photo does not name. */
export const rowPlantName = (name: string, place: number): string => `${name} #${place + 1}`;

export const plantOfRow = (name: string): string => name.replace(/ #\d+$/, '');
