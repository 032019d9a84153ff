import { toDegrees, type Point } from '../geometry/point';

export interface Grid {
  values: ArrayLike<number>;
  width: number;
  height: number;
}

/** The groups of touching cells above a level, each as its cells' indices. Corners count as touching. */
export function regionsAbove({ values, width, height }: Grid, level: number): number[][] {
  const seen = new Uint8Array(width * height);
  const regions: number[][] = [];
  for (let seed = 0; seed < seen.length; seed++) {
    if (values[seed] <= level || seen[seed]) continue;
    seen[seed] = 1;
    const queue = [seed];
    for (let next = 0; next < queue.length; next++) {
      const x = queue[next] % width;
      const y = (queue[next] - x) / width;
      for (let row = Math.max(0, y - 1); row <= y + 1 && row < height; row++) {
        for (let column = Math.max(0, x - 1); column <= x + 1 && column < width; column++) {
          const cell = row * width + column;
          if (seen[cell] || values[cell] <= level) continue;
          seen[cell] = 1;
          queue.push(cell);
        }
      }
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
