import { centreOf, fromBoxFrame } from '../geometry/box';
import { fitEllipse, offOutline, type Ellipse } from '../geometry/ellipse';
import { distance, interpolate, type Point } from '../geometry/point';
import { leastBy, mean, median } from '../numbers';
import { sampleChannel, type Raster } from './raster';
import { regionsAbove, spreadOf, type Grid } from './regions';

const SEARCH_SIDE = 480;
/** Levels of whiteness to cut the picture at: the disc stands alone at one of them, whatever the light. */
const LEVELS = [70, 110, 150, 180, 205, 228];
const SMALLEST_CELLS = 24;
const LARGEST_SHARE = 0.12;
/** A disc seen at 45 degrees. */
const FLATTEST = 0.7;
/** A rough region's area over that of the ellipse with its spread. A disc has 1; writing or a stem across it take some. */
const LEAST_FILL = 0.75;
const MOST_CANDIDATES = 12;
const RAYS = 72;
const LEAST_CONTRAST = 18;
/** Paper under warm light is still this blue, relative to its brightest channel. A pod or a yellow leaf is not. */
const LEAST_WHITENESS = 0.62;
/** Three quarters of the outline must lie this close to the ellipse: a rounded tag's or an octagon's does not. */
const TRUE_OUTLINE = 0.012;
const LEAST_OUTLINE = 0.72;

function whitenessOf({ pixels, width, height }: Raster, stride: number): Grid {
  const grid = { width: Math.floor(width / stride), height: Math.floor(height / stride) };
  const values = new Uint8Array(grid.width * grid.height);
  for (let row = 0, cell = 0; row < grid.height; row++) {
    for (let column = 0; column < grid.width; column++) {
      const offset = ((row * stride + (stride >> 1)) * width + column * stride + (stride >> 1)) * 3;
      values[cell++] = Math.min(pixels[offset], pixels[offset + 1], pixels[offset + 2]);
    }
  }
  return { values, ...grid };
}

/** Rough outlines of the pale, roundish things in a picture, largest first. */
export function discCandidates(raster: Raster): Ellipse[] {
  const stride = Math.ceil(Math.max(raster.width, raster.height) / SEARCH_SIDE);
  const grid = whitenessOf(raster, stride);
  const found: (Ellipse & { fill: number })[] = [];
  for (const cells of LEVELS.flatMap((level) => regionsAbove(grid, level))) {
    if (cells.length < SMALLEST_CELLS || cells.length > LARGEST_SHARE * grid.values.length) continue;
    const { centre, angleDeg, along, across } = spreadOf(cells, grid.width);
    const fill = cells.length / (4 * Math.PI * along * across);
    if (across < FLATTEST * 0.9 * along || fill < LEAST_FILL) continue;
    found.push({
      cx: centre[0] * stride,
      cy: centre[1] * stride,
      w: 4 * along * stride,
      h: 4 * across * stride,
      angleDeg,
      fill,
    });
  }
  const isSame = (a: Ellipse, b: Ellipse): boolean =>
    distance(centreOf(a), centreOf(b)) + Math.abs(a.w - b.w) < 0.25 * a.w;
  return found
    .sort((a, b) => b.fill - a.fill)
    .filter((candidate, index) => found.findIndex((other) => isSame(other, candidate)) === index)
    .sort((a, b) => b.w - a.w)
    .slice(0, MOST_CANDIDATES);
}

const isInside = ({ width, height }: Raster, [x, y]: Point): boolean => x >= 0 && y >= 0 && x <= width && y <= height;

/** Where the green channel is halfway down its steepest fall between two points. JPEG keeps green sharpest. */
function edgeBetween(raster: Raster, inner: Point, outer: Point, slopePx: number): Point | undefined {
  if (!isInside(raster, inner) || !isInside(raster, outer)) return undefined;
  const steps = Math.ceil(2 * distance(inner, outer));
  const levels = Array.from({ length: steps + 1 }, (_, step) =>
    sampleChannel(raster, ...interpolate(inner, outer, step / steps), 1),
  );
  const span = Math.min(steps, Math.round(2 * slopePx));
  const steepest = leastBy([...Array(steps - 1).keys()], (step) => levels[step + 2] - levels[step]) + 1;
  const [start, end] = [Math.max(0, steepest - span), Math.min(steps, steepest + span)];
  if (levels[start] - levels[end] < LEAST_CONTRAST) return undefined;
  const half = (levels[start] + levels[end]) / 2;
  const below = levels.findIndex((level, step) => step > start && level < half);
  return interpolate(inner, outer, (below - (half - levels[below]) / (levels[below - 1] - levels[below])) / steps);
}

const pointAt = (ellipse: Ellipse, turn: number, radius: number): Point =>
  fromBoxFrame(ellipse, [
    (radius * ellipse.w * Math.cos(2 * Math.PI * turn)) / 2,
    (radius * ellipse.h * Math.sin(2 * Math.PI * turn)) / 2,
  ]);

/** Fits, drops the points that fit worst, and fits again: a pod or a stem may lie over part of the rim. */
function traceOutline(raster: Raster, guess: Ellipse, reach: number): { ellipse: Ellipse; edges: Point[] } | undefined {
  const slopePx = Math.max(3, 0.12 * guess.w);
  const edges = Array.from({ length: RAYS }, (_, ray) =>
    edgeBetween(raster, pointAt(guess, ray / RAYS, 1 - reach), pointAt(guess, ray / RAYS, 1 + reach), slopePx),
  ).filter((edge) => edge !== undefined);
  if (edges.length < LEAST_OUTLINE * RAYS) return undefined;
  let ellipse: Ellipse | undefined = guess;
  for (let round = 0; round < 3 && ellipse; round++) {
    const current: Ellipse = ellipse;
    const misses = edges.map((edge) => offOutline(current, edge));
    const limit = 2.5 * median(misses);
    ellipse = fitEllipse(edges.filter((_, index) => misses[index] <= limit));
  }
  return ellipse && { ellipse, edges };
}

function isWhite(raster: Raster, disc: Ellipse): boolean {
  const places = Array.from({ length: 12 }, (_, index) => pointAt(disc, index / 12, 0.7)).filter((place) =>
    isInside(raster, place),
  );
  const channels = [0, 1, 2].map((channel) => mean(places.map((place) => sampleChannel(raster, ...place, channel))));
  return Math.min(...channels) > LEAST_WHITENESS * Math.max(...channels);
}

/** The candidate's outline to a fraction of a pixel, or nothing if it is no white disc. */
export function traceDisc(raster: Raster, candidate: Ellipse): Ellipse | undefined {
  const rough = traceOutline(raster, candidate, 0.35);
  if (!rough || Math.abs(rough.ellipse.w / candidate.w - 1) > 0.3) return undefined;
  const fine = traceOutline(raster, rough.ellipse, 0.25);
  if (!fine) return undefined;
  const { ellipse, edges } = fine;
  const onOutline = edges.filter((edge) => offOutline(ellipse, edge) < TRUE_OUTLINE).length / RAYS;
  return onOutline >= LEAST_OUTLINE && ellipse.h >= FLATTEST * ellipse.w && isWhite(raster, ellipse)
    ? ellipse
    : undefined;
}

/** The largest disc, unless another is near enough in size to be the real one, yet would give another scale. */
export function chooseDisc(discs: readonly Ellipse[]): Ellipse | 'none' | 'several' {
  if (discs.length === 0) return 'none';
  const largest = leastBy(discs, (disc) => -disc.w);
  const isRival = (disc: Ellipse): boolean =>
    disc.w > 0.5 * largest.w &&
    disc.w < 0.97 * largest.w &&
    distance(centreOf(disc), centreOf(largest)) > largest.w / 2;
  return discs.some(isRival) ? 'several' : largest;
}
