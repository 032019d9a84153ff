/** Whose pixels a point counts in: the upright photo's, a network's input's, or the canvas's. */
export type Space = 'photo' | 'input' | 'screen';
declare const SPACE: unique symbol;
type Coordinate<In extends Space> = number & { readonly [SPACE]?: In };

/** x to the right and y down, so a positive angle is clockwise on screen. A point of one space does not pass for one of another. */
export type Point<In extends Space = 'photo'> = readonly [x: Coordinate<In>, y: Coordinate<In>];
export type PhotoPoint = Point;
export type InputPoint = Point<'input'>;
export type ScreenPoint = Point<'screen'>;

export const add = <In extends Space = 'photo'>(a: Point<In>, b: Point<In>): Point<In> => [a[0] + b[0], a[1] + b[1]];
export const subtract = <In extends Space = 'photo'>(a: Point<In>, b: Point<In>): Point<In> => [
  a[0] - b[0],
  a[1] - b[1],
];
export const scale = (a: Point, factor: number): Point => [a[0] * factor, a[1] * factor];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];
export const cross = (a: Point, b: Point): number => a[0] * b[1] - a[1] * b[0];

export function distance<In extends Space = 'photo'>(a: Point<In>, b: Point<In>): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
}

export function interpolate(from: Point, to: Point, fraction: number): Point {
  return [from[0] + (to[0] - from[0]) * fraction, from[1] + (to[1] - from[1]) * fraction];
}

export function centroid(points: readonly Point[]): Point {
  return scale(points.reduce<Point>(add, [0, 0]), 1 / points.length);
}

export const toRadians = (angleDeg: number): number => (angleDeg * Math.PI) / 180;
export const toDegrees = (angleRad: number): number => (angleRad * 180) / Math.PI;

export function headingDeg(from: Point, to: Point): number {
  return toDegrees(Math.atan2(to[1] - from[1], to[0] - from[0]));
}

export function step(from: Point, angleDeg: number, length: number): Point {
  const angleRad = toRadians(angleDeg);
  return [from[0] + length * Math.cos(angleRad), from[1] + length * Math.sin(angleRad)];
}

/** The smaller turn between two headings, 0 to 180. */
export function turnDeg(aDeg: number, bDeg: number): number {
  const turn = Math.abs(aDeg - bDeg) % 360;
  return turn > 180 ? 360 - turn : turn;
}
