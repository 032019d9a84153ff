// Finds the scale card by the white face inside its frame, and traces the frame to a fraction of a pixel.
import { range, sort } from 'd3-array';
import { fitHomography, project, type Homography } from '../geometry/homography';
import { centroid, cross, distance, dot, interpolate, scale, subtract, type Point } from '../geometry/point';
import { leastBy, mean, median, quantile } from '../numbers';
import { BAR_CENTRES, CARD, CARD_CORNERS, widthMmOf } from '../scale/card';
import type { Card } from '../scale/marks';
import { edgeBetween, isInside } from './edges';
import type { PaleRegions } from './pale-regions';
import { sampleChannel, type Raster } from './raster';
import { cellCentre, spreadOf } from './regions';

const SMALLEST_CELLS = 100;
const LARGEST_SHARE = 0.4;
/** Of the face, what print and a stem or two may leave white. */
const LEAST_FILL = 0.45;
const LEAST_CONTRAST = 30;
const PROFILES_A_SIDE = 60;
const LEAST_TRACED = 0.5;
/** How far beside a rough side the frame may lie, in card widths. */
const ROUGH_SHIFTS = range(-0.06, 0.061, 0.012);
/** How far a side may stray from its line: a card that curls gives a wrong plane. */
const STRAIGHT = { px: 0.15, share: 0.001 };
const [LARGEST_PART, MOST_PARTS] = [0.05, 6];
const MOST_CANDIDATES = 4;

const sidesOf = (corners: readonly Point[]): [Point, Point][] =>
  corners.map((corner, index) => [corner, corners[(index + 1) % 4]]);

/** Clockwise: the two ends of a diagonal, and the points farthest from it. */
function cornersOfCloud(points: readonly Point[]): Point[] {
  const farthestFrom = (from: Point): Point => leastBy(points, (point) => -distance(from, point));
  const first = farthestFrom(centroid(points));
  const third = farthestFrom(first);
  const aside = (point: Point): number => cross(subtract(third, first), subtract(point, first));
  return [first, leastBy(points, aside), third, leastBy(points, (point) => -aside(point))];
}

/** On the card: a place so far along a side of the frame's middle line, and so far outside it. */
function besideSide(side: number, along: number, outside: number): Point {
  const [from, to] = sidesOf(CARD_CORNERS)[side];
  const [[x, y], [dx, dy]] = [interpolate(from, to, along), scale(subtract(to, from), outside / distance(from, to))];
  return [x + dy, y - dx];
}

const levelAt = (raster: Raster, view: Homography, place: Point): number => {
  const point = project(view, place);
  return isInside(raster, point) ? sampleChannel(raster, ...point, 1) : NaN;
};

/** The median level along a side, at a distance outside the frame's middle line. */
const levelBeside = (raster: Raster, view: Homography, side: number, outside: number): number =>
  median([0.15, 0.3, 0.5, 0.7, 0.85].map((along) => levelAt(raster, view, besideSide(side, along, outside))));

/** The middle of the white margin, outside the frame, and of that inside it. */
const [OUTER_WHITE, INNER_WHITE] = [(CARD.frame + CARD.margin) / 2, -0.78 * CARD.frame];
const FACE_CORNERS = CARD_CORNERS.map(([x, y]): Point => [
  x + (CARD.frame / 2) * Math.sign(0.1 - x),
  y + (CARD.frame / 2) * Math.sign(0.1 - y),
]);

/** A stem that lies right across a card parts its face in two. */
function rejoinedFaces(regions: readonly number[][], width: number, height: number): number[][] {
  const parts = regions
    .filter(({ length }) => length < LARGEST_PART * width * height)
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_PARTS)
    .map((cells) => ({ cells, ...spreadOf(cells, width) }));
  return parts.flatMap((part, index) =>
    parts
      .slice(index + 1)
      .flatMap(({ cells, centre, along }) =>
        distance(centre, part.centre) < 2 * (along + part.along) ? [[...part.cells, ...cells]] : [],
      ),
  );
}

/** The rough corners of each frame that is black with white on both sides, starting along a long side. */
export function cardCandidates(raster: Raster, { levels, stride, width, height }: PaleRegions): Point[][] {
  const found: Point[][] = [];
  for (const cells of levels.flatMap((regions) => [...regions, ...rejoinedFaces(regions, width, height)])) {
    if (cells.length < SMALLEST_CELLS || cells.length > LARGEST_SHARE * width * height) continue;
    const cloud = cornersOfCloud(cells.map((cell) => cellCentre(cell, width)));
    const [a, b, c, d] =
      distance(cloud[0], cloud[1]) > distance(cloud[1], cloud[2]) ? cloud : [...cloud.slice(1), cloud[0]];
    const fill = cells.length / Math.abs(cross(subtract(c, a), subtract(d, b)) / 2);
    if (!(fill > LEAST_FILL && fill < 1.3) || distance(a, b) > 2.5 * distance(b, c)) continue;
    // A cell's centre lies about half a cell inside the face's corner.
    const middle = centroid(cloud);
    const face = [a, b, c, d].map((corner) =>
      scale(interpolate(middle, corner, 1 + 0.8 / distance(middle, corner)), stride),
    );
    const view = fitHomography(FACE_CORNERS, face);
    const isFramed = (side: number): boolean =>
      levelBeside(raster, view, side, OUTER_WHITE) - levelBeside(raster, view, side, 0) > LEAST_CONTRAST;
    const corners = CARD_CORNERS.map((corner) => project(view, corner));
    const isKnown = found.some((other) =>
      other.every((corner) => corners.some((own) => distance(own, corner) < 3 * stride)),
    );
    if (!isKnown && [0, 1, 2, 3].filter(isFramed).length >= 3) found.push(corners);
  }
  return sort(found, ([a, , c]) => -distance(a, c)).slice(0, MOST_CANDIDATES);
}

interface Line {
  through: Point;
  direction: Point;
}

/** By total least squares, and again without the points that fit worst: a pod may lie over the frame. */
function fitLine(points: readonly Point[], rounds = 3): Line {
  const through = centroid(points);
  const offsets = points.map((point) => subtract(point, through));
  const angle = Math.atan2(mean(offsets.map(([x, y]) => 2 * x * y)), mean(offsets.map(([x, y]) => x * x - y * y))) / 2;
  const direction: Point = [Math.cos(angle), Math.sin(angle)];
  const misses = offsets.map((offset) => Math.abs(cross(direction, offset)));
  const limit = 3 * median(misses);
  return rounds > 0
    ? fitLine(
        points.filter((_, index) => misses[index] <= limit),
        rounds - 1,
      )
    : { through, direction };
}

function crossing(a: Line, b: Line): Point {
  const along = cross(subtract(b.through, a.through), b.direction) / cross(a.direction, b.direction);
  return [a.through[0] + along * a.direction[0], a.through[1] + along * a.direction[1]];
}

/** Halfway between the frame's two edges, which blur and spreading ink move by the same amount. */
function traceFrame(raster: Raster, corners: readonly Point[], shifts = [0]): Point[] | undefined {
  const view = fitHomography(CARD_CORNERS, corners);
  const slopePx = Math.max(2, 0.3 * CARD.frame * distance(corners[0], corners[1]));
  const middles = [0, 1, 2, 3].map((side) =>
    Array.from({ length: PROFILES_A_SIDE }, (_, profile) => {
      const along = 0.09 + (0.82 * profile) / (PROFILES_A_SIDE - 1);
      const level = (outside: number): number => levelAt(raster, view, besideSide(side, along, outside));
      const shift = leastBy(
        shifts,
        (by) =>
          (level(by - CARD.frame / 4) + level(by + CARD.frame / 4)) / 2 -
          Math.min(level(by + OUTER_WHITE), level(by + INNER_WHITE)),
      );
      const at = (outside: number): Point => project(view, besideSide(side, along, outside + shift));
      const [outer, inner] = [OUTER_WHITE, INNER_WHITE].map((white) => edgeBetween(raster, at(white), at(0), slopePx));
      return outer && inner && interpolate(outer, inner, 0.5);
    }).filter((middle) => middle !== undefined),
  );
  if (middles.some(({ length }) => length < LEAST_TRACED * PROFILES_A_SIDE)) return undefined;
  const lines = middles.map((points) => fitLine(points));
  const offLine = (points: Point[], side: number): number =>
    quantile(
      points.map((point) => Math.abs(cross(lines[side].direction, subtract(point, lines[side].through)))),
      0.6,
    );
  const allowed = STRAIGHT.px + STRAIGHT.share * distance(corners[0], corners[1]);
  if (shifts.length === 1 && middles.map(offLine).some((miss) => miss > allowed)) return undefined;
  const traced = lines.map((line, side) => crossing(lines[(side + 3) % 4], line));
  return traced.every((corner) => Number.isFinite(dot(corner, corner))) ? traced : undefined;
}

/** The card at some rough corners, or nothing if its bars do not give a size. */
export function traceCard(raster: Raster, rough: readonly Point[]): Card | undefined {
  const nearer = traceFrame(raster, rough, ROUGH_SHIFTS);
  const traced = nearer && traceFrame(raster, nearer);
  if (!traced) return undefined;
  for (const corners of [traced, [...traced.slice(2), ...traced.slice(0, 2)]]) {
    const view = fitHomography(CARD_CORNERS, corners);
    const grey = (levelBeside(raster, view, 0, 0) + levelBeside(raster, view, 0, INNER_WHITE)) / 2;
    const widthMm = widthMmOf(BAR_CENTRES.map((bar) => levelAt(raster, view, bar) < grey));
    if (widthMm) return { widthCm: widthMm / 10, corners };
  }
  return undefined;
}
