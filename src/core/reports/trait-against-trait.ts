import { mean, sum, sumOfSquares } from '../numbers';
import { t } from '../translate';
import type { Chart } from './document';

type Means = Extract<Chart, { kind: 'means' }>;

/** The varieties' adjusted means of two traits, with Pearson's r in the title where it is defined. */
export function traitAgainstTrait(up: Means, across: Means): Chart {
  const xOf = new Map(across.points.map(({ label, mean: x }) => [label, x]));
  const points = up.points.flatMap(({ label, mean: y }) => {
    const x = xOf.get(label);
    return x === undefined ? [] : { label, x, y };
  });
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [meanX, meanY] = [mean(xs), mean(ys)];
  const r = sum(points.map(({ x, y }) => (x - meanX) * (y - meanY))) / Math.sqrt(sumOfSquares(xs) * sumOfSquares(ys));
  const [x, y] = [across.title, up.title];
  const title =
    t('reports.against', { x, y }) + (points.length > 2 && Number.isFinite(r) ? `, r = ${r.toFixed(2)}` : '');
  return { kind: 'scatter', title, x, y, points };
}
