import { toDegrees, type Point } from '../geometry/point';

export interface Grid {
  values: ArrayLike<number>;
  width: number;
  height: number;
}

/** The groups of touching cells above a level, each as its cells' indices. Corners count as touching. */
export function regionsAbove({ values, width, height }: Grid, level: number): number[][] {
  // With a border of one cell, so that the eight neighbours need no test of where they are.
  const wide = width + 2;
  const open = new Uint8Array(wide * (height + 2));
  for (let row = 0; row < height; row++)
    for (let from = row * width, to = (row + 1) * wide + 1, end = from + width; from < end; from++, to++)
      if (values[from] > level) open[to] = 1;
  const steps = [-wide - 1, -wide, -wide + 1, -1, 1, wide - 1, wide, wide + 1];
  const regions: number[][] = [];
  for (let seed = open.indexOf(1); seed >= 0; seed = open.indexOf(1, seed)) {
    open[seed] = 0;
    const queue = [seed];
    for (let next = 0; next < queue.length; next++) {
      const at = queue[next];
      for (const step of steps) {
        if (open[at + step] === 0) continue;
        open[at + step] = 0;
        queue.push(at + step);
      }
      queue[next] = at - 2 * Math.floor(at / wide) - width - 1;
    }
    regions.push(queue);
  }
  return regions;
}

export const cellCentre = (cell: number, width: number): Point => [
  (cell % width) + 0.5,
  Math.floor(cell / width) + 0.5,
];

/** A cloud's centre, the direction that it is longest in, and its standard deviations along and across that. */
export interface Spread {
  centre: Point;
  angleDeg: number;
  along: number;
  across: number;
}

export function spreadOf(cells: ArrayLike<number>, width: number): Spread {
  let [sumX, sumY, sumXX, sumYY, sumXY] = [0, 0, 0, 0, 0];
  for (let index = 0; index < cells.length; index++) {
    const [x, y] = cellCentre(cells[index], width);
    sumX += x;
    sumY += y;
    sumXX += x * x;
    sumYY += y * y;
    sumXY += x * y;
  }
  const [x, y] = [sumX / cells.length, sumY / cells.length];
  const [xx, yy, xy] = [sumXX / cells.length - x * x, sumYY / cells.length - y * y, sumXY / cells.length - x * y];
  const half = Math.hypot((xx - yy) / 2, xy);
  // A cell is a square, not a point: it adds a twelfth to each variance.
  const middle = (xx + yy) / 2 + 1 / 12;
  return {
    centre: [x, y],
    angleDeg: toDegrees(Math.atan2(2 * xy, xx - yy) / 2),
    along: Math.sqrt(middle + half),
    across: Math.sqrt(middle - half),
  };
}
