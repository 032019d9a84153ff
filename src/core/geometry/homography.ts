import { Matrix, solve } from 'ml-matrix';
import { distance, type Point } from './point';

/** How one plane looks from another: the first eight entries of a 3 by 3 matrix, row by row. The ninth is 1. */
export type Homography = readonly number[];

/** Exact for four pairs of points, and by least squares for more. */
export function fitHomography(from: readonly Point[], to: readonly Point[]): Homography {
  const rows = from.flatMap(([x, y], index) => {
    const [u, v]: readonly number[] = to[index];
    return [
      [x, y, 1, 0, 0, 0, -u * x, -u * y],
      [0, 0, 0, x, y, 1, -v * x, -v * y],
    ];
  });
  return solve(rows, Matrix.columnVector(to.flat()), true).to1DArray();
}

export function project([a, b, c, d, e, f, g, h]: Homography, [x, y]: Point): Point {
  const depth = g * x + h * y + 1;
  return [(a * x + b * y + c) / depth, (d * x + e * y + f) / depth];
}

/** How much it enlarges lengths at a place, as the mean of the two axes. */
export function gainAt(homography: Homography, [x, y]: Point): number {
  const here = project(homography, [x, y]);
  return Math.sqrt(distance(here, project(homography, [x + 1, y])) * distance(here, project(homography, [x, y + 1])));
}
