import { centreOf, fromBoxFrame } from '../geometry/box';
import { fitEllipse, offOutline, type Ellipse } from '../geometry/ellipse';
import { distance, type Point } from '../geometry/point';
import { median } from '../numbers';
import { edgeBetween, isInside } from './edges';
import type { PaleRegions } from './pale-regions';
import { sampleChannel, type Raster } from './raster';
import { spreadOf } from './regions';

const SMALLEST_CELLS = 24;
const LARGEST_SHARE = 0.12;
/** A disc seen at 45 degrees. */
const FLATTEST = 0.7;
/** A rough region's area over that of the ellipse with its spread. A disc has 1; writing or a stem across it take some. */
const LEAST_FILL = 0.75;
const LEAST_PARTED_FILL = 0.6;
const MOST_CANDIDATES = 12;
const RAYS = 72;
/** Paper under warm light is still this blue, relative to its brightest channel. A pod or a yellow leaf is not. */
const LEAST_WHITENESS = 0.62;
/** Three quarters of the outline must lie this close to the ellipse: a rounded tag's or an octagon's does not. */
const TRUE_OUTLINE = 0.012;
const LEAST_OUTLINE = 0.72;

/** Half a disc, across over along. */
const HALF_SHAPE = { least: 0.25, most: 0.75 };
const MOST_HALVES = 40;

/** A stem that lies right across a disc parts it in two. */
function rejoinedHalves(regions: readonly number[][], width: number): number[][] {
  const halves = regions
    .map((cells) => ({ cells, ...spreadOf(cells, width) }))
    .filter(({ cells, along, across }) => {
      const isHalf = across > HALF_SHAPE.least * along && across < HALF_SHAPE.most * along;
      return isHalf && cells.length > LEAST_FILL * 4 * Math.PI * along * across;
    })
    .sort((a, b) => b.cells.length - a.cells.length)
    .slice(0, MOST_HALVES);
  return halves.flatMap((half, index) =>
    halves
      .slice(index + 1)
      .filter(({ centre }) => distance(centre, half.centre) < 3 * half.along)
      .map(({ cells }) => [...half.cells, ...cells]),
  );
}

/** Rough outlines of the roundish ones, largest first. */
export function discCandidates({ levels, stride, width, height }: PaleRegions): Ellipse[] {
  const found: (Ellipse & { fill: number })[] = [];
  const small = levels.map((regions) => regions.filter(({ length }) => length <= LARGEST_SHARE * width * height));
  for (const [cells, leastFill] of small.flatMap((regions) => [
    ...regions.map((region) => [region, LEAST_FILL] as const),
    ...rejoinedHalves(regions, width).map((region) => [region, LEAST_PARTED_FILL] as const),
  ])) {
    if (cells.length < SMALLEST_CELLS) continue;
    const { centre, angleDeg, along, across } = spreadOf(cells, width);
    const fill = cells.length / (4 * Math.PI * along * across);
    if (across < FLATTEST * 0.9 * along || fill < leastFill) continue;
    const [cx, cy, w, h] = [...centre, 4 * along, 4 * across].map((value) => value * stride);
    found.push({ cx, cy, w, h, angleDeg, fill });
  }
  const isSame = (a: Ellipse, b: Ellipse): boolean =>
    distance(centreOf(a), centreOf(b)) + Math.abs(a.w - b.w) < 0.25 * a.w;
  return found
    .sort((a, b) => b.fill - a.fill)
    .filter((candidate, index) => found.findIndex((other) => isSame(other, candidate)) === index)
    .sort((a, b) => b.w - a.w)
    .slice(0, MOST_CANDIDATES);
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

/** Its median red, green and blue. */
export function discColour(raster: Raster, disc: Ellipse): number[] {
  const places = Array.from({ length: 12 }, (_, index) => pointAt(disc, index / 12, 0.7)).filter((place) =>
    isInside(raster, place),
  );
  return [0, 1, 2].map((channel) => median(places.map((place) => sampleChannel(raster, ...place, channel))));
}

function isWhite(raster: Raster, disc: Ellipse): boolean {
  const channels = discColour(raster, disc);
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
