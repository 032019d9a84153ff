import { Matrix, solve } from 'ml-matrix';
import { toBoxFrame, type Box } from './box';
import { centroid, distance, toDegrees, type Point } from './point';

/** The ellipse inscribed in a box: `w` is its long axis and `h` its short one. */
export type Ellipse = Box;

/** The least-squares ellipse through points that surround their own centroid, or nothing if no ellipse fits them. */
export function fitEllipse(points: readonly Point[]): Ellipse | undefined {
  const [meanX, meanY] = centroid(points);
  const unit = distance(points[0], [meanX, meanY]);
  const terms = points.map((point) => {
    const [x, y] = [(point[0] - meanX) / unit, (point[1] - meanY) / unit];
    return [x * x, x * y, y * y, x, y];
  });
  // a x² + b x y + c y² + d x + e y = 1
  const [a, b, c, d, e] = solve(terms, Matrix.ones(points.length, 1), true).to1DArray();
  const determinant = 4 * a * c - b * b;
  const [x, y] = [(b * e - 2 * c * d) / determinant, (b * d - 2 * a * e) / determinant];
  const level = 1 - (d * x + e * y) / 2;
  const [w, h] = [-1, 1].map((sign) => 2 * unit * Math.sqrt((2 * level) / (a + c + sign * Math.hypot(a - c, b))));
  if (!(determinant > 0 && h > 0 && Number.isFinite(w))) return undefined;
  return { cx: meanX + x * unit, cy: meanY + y * unit, w, h, angleDeg: toDegrees(Math.atan2(-b, c - a) / 2) };
}

/** How far a point is from the outline, as a share of the radius in its direction. */
export function offOutline(ellipse: Ellipse, point: Point): number {
  const [along, across] = toBoxFrame(ellipse, point);
  return Math.abs(Math.hypot((2 * along) / ellipse.w, (2 * across) / ellipse.h) - 1);
}
