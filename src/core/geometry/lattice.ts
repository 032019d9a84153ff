// Finds rows and columns among points, as a tray's cells lie: at any pitch, turned, and seen a little from the side.
import RBush from 'rbush';
import { leastBy, mean, median } from '../numbers';
import { fitHomography, project, type Homography } from './homography';
import { add, distance, headingDeg, scale, step, subtract, toDegrees, toRadians, turnDeg, type Point } from './point';

/** A column and a row. */
export type Site = Point;

export interface Lattice {
  /** By the points' indices. Columns count to the right and rows downwards, from 0. */
  sites: Map<number, Site>;
  /** From a site to its place. */
  homography: Homography;
}

/** Of the pitch: how far a point may lie from its site. */
const TOLERANCE = 0.3;
const FEWEST_POINTS = 4;
/** One site may be empty between two points. */
const STEPS: readonly Site[] = [1, 2].flatMap((far): Site[] => [
  [far, 0],
  [-far, 0],
  [0, far],
  [0, -far],
]);

/** Gives a function that lists the points within reach of a place. */
export function pointIndex(points: readonly Point[]): (place: Point, reach: number) => number[] {
  const tree = new RBush<{ minX: number; minY: number; maxX: number; maxY: number; index: number }>();
  tree.load(points.map(([x, y], index) => ({ minX: x, minY: y, maxX: x, maxY: y, index })));
  return (place, reach) =>
    tree
      .search({ minX: place[0] - reach, minY: place[1] - reach, maxX: place[0] + reach, maxY: place[1] + reach })
      .flatMap(({ index }) => (distance(points[index], place) <= reach ? index : []));
}

/** The steps to the next column and to the next row. `side` is a thing's size, which is a little under the pitch. */
function axesOf(points: readonly Point[], side: number, near: ReturnType<typeof pointIndex>): Point[] | undefined {
  const links = points.map((point, own) =>
    near(point, 2.5 * side).flatMap((other) =>
      other !== own && distance(point, points[other]) > side / 2 ? [subtract(points[other], point)] : [],
    ),
  );
  const lengthOf = (link: Point): number => distance(link, [0, 0]);
  const turns = links.flatMap((own) =>
    own.length > 0 ? 4 * toRadians(headingDeg([0, 0], leastBy(own, lengthOf))) : [],
  );
  const angleDeg = toDegrees(Math.atan2(mean(turns.map(Math.sin)), mean(turns.map(Math.cos)))) / 4;
  const axes = [angleDeg, angleDeg + 90].map((axisDeg) => {
    const along = links.map((own) =>
      own.filter((link) => turnDeg(axisDeg, headingDeg([0, 0], link)) < 20).map(lengthOf),
    );
    return step([0, 0], axisDeg, median(along.flatMap((own) => (own.length > 0 ? Math.min(...own) : []))));
  });
  return axes.every((axis) => lengthOf(axis) > 0) ? axes : undefined;
}

/** Largest first. Each has two rows and two columns at least. */
export function findLattices(points: readonly Point[], side: number): Lattice[] {
  const near = pointIndex(points);
  const axes = axesOf(points, side, near);
  if (!axes) return [];
  const reach = TOLERANCE * Math.min(...axes.map((axis) => distance(axis, [0, 0])));
  const taken = new Set<number>();
  const lattices: Lattice[] = [];
  for (const seed of points.keys()) {
    if (taken.has(seed)) continue;
    const [sites, used] = [new Map<number, Site>([[seed, [0, 0]]]), new Set(['0,0'])];
    taken.add(seed);
    // Point by point, so that a slow change of pitch is followed.
    for (const [index, site] of sites)
      for (const offset of STEPS) {
        const [next, place] = [
          add(site, offset),
          add(points[index], add(scale(axes[0], offset[0]), scale(axes[1], offset[1]))),
        ];
        const free = used.has(next.join()) ? [] : near(place, reach).filter((other) => !taken.has(other));
        if (free.length === 0) continue;
        const found = leastBy(free, (other) => distance(points[other], place));
        taken.add(found);
        used.add(next.join());
        sites.set(found, next);
      }
    const [columns, rows] = [0, 1].map((axis) => [...new Set([...sites.values()].map((site) => site[axis]))]);
    if (sites.size < FEWEST_POINTS || columns.length < 2 || rows.length < 2) continue;
    for (const [index, site] of sites) sites.set(index, subtract(site, [Math.min(...columns), Math.min(...rows)]));
    const homography = fitHomography(
      [...sites.values()],
      [...sites.keys()].map((index) => points[index]),
    );
    lattices.push({ sites, homography });
  }
  return lattices.sort((a, b) => b.sites.size - a.sites.size);
}

export const placeOfSite = ({ homography }: Lattice, site: Site): Point => project(homography, site);
