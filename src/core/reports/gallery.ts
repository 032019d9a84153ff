import { lastOf, type Path } from '../geometry/path';
import { headingDeg, toRadians, type Point } from '../geometry/point';
import { round } from '../numbers';
import type { Chart } from './document';

export interface Gallery {
  /** Varieties in all, of which these may be one page. */
  total: number;
  /** Over all pages, so that all share one scale. */
  tallestCm: number;
  varieties: { name: string; plants: { name: string; stems: Path[] }[] }[];
}

/** A skeleton in cm, with y up: its base at the origin and its top node straight above. */
export function standing(stems: readonly Path[], pxPerCm: number): Path[] {
  const [[[baseX, baseY]]] = stems;
  const heading = toRadians(headingDeg(stems[0][0], lastOf(stems[0])));
  const [cos, sin] = [Math.cos(heading) / pxPerCm, Math.sin(heading) / pxPerCm];
  const stood = ([x, y]: Point): Point => [
    round((y - baseY) * cos - (x - baseX) * sin, 1),
    round((x - baseX) * cos + (y - baseY) * sin, 1),
  ];
  return stems.map((stem) => stem.map(stood));
}

/** At most `count` items at even steps, the first and the last among them. */
export const spreadOver = <T>(items: readonly T[], count: number): T[] =>
  items.length <= count
    ? [...items]
    : Array.from({ length: count }, (_, index) => items[Math.round((index * (items.length - 1)) / (count - 1))]);

export const galleryCharts = ({ varieties, tallestCm }: Gallery): Chart[] =>
  varieties.map(({ name, plants }) => ({ kind: 'skeletons', title: name, tallestCm, plants }));
