// A tray is a lattice: each of its cells is counted once, and nothing off it.
import { range } from 'd3-array';
import type { Detection } from '../detection';
import { boxAround, centreOf, contains, type Box } from '../geometry/box';
import { findLattices, placeOfSite, pointIndex, type Lattice, type Site } from '../geometry/lattice';
import { distance, headingDeg, type Point } from '../geometry/point';
import type { Scored } from '../model/decode-detections';
import { leastBy, median } from '../numbers';
import type { Size } from '../photo-result';

/** An outer row or column with fewer sure cells than this is no part of the tray. */
const LEAST_FILLED = 0.4;
const FEWEST_CELLS = 6;
/** A smaller lattice beside a tray is a pattern on something else. */
const LEAST_TRAY_SHARE = 0.2;
/** Of the sure boxes: with fewer on a lattice, this is no tray that the model knows. */
const ORDERLY_SHARE = 0.7;
/** Of a cell's side: its middle lies at least so far inside the photo. */
const LEAST_INSIDE = 0.15;
/** A cell that cannot be seen lies under leaves. */
const HIDDEN = 'germinated';

const usualSide = (boxes: readonly Box[]): number => median(boxes.map(({ w, h }) => Math.sqrt(w * h)));

/** The sites of the tray's rectangle that the photo shows. */
function traySites(lattice: Lattice, isShown: (site: Site) => boolean): Site[] {
  const found = [...lattice.sites.values()];
  const filled = new Set(found.map(String));
  const [columns, rows] = [0, 1].map((axis) => range(1 + found.reduce((most, site) => Math.max(most, site[axis]), 0)));
  const shareOf = (sites: Site[]): number =>
    sites.filter((site) => filled.has(String(site))).length / (sites.filter(isShown).length || 1);
  while (columns.length > 0 && rows.length > 0) {
    const borders = [0, -1].flatMap((end) => [
      { lanes: columns, end, share: shareOf(rows.map((row) => [columns.at(end) ?? 0, row])) },
      { lanes: rows, end, share: shareOf(columns.map((column) => [column, rows.at(end) ?? 0])) },
    ]);
    const { lanes, end, share } = leastBy(borders, (border) => border.share);
    if (share >= LEAST_FILLED) break;
    lanes.splice(end, 1);
  }
  return rows.flatMap((row) => columns.map((column): Site => [column, row])).filter(isShown);
}

export function arrangeCells(
  found: readonly Scored[],
  thresholds: Record<string, number>,
  { width, height }: Size,
): { boxes: Scored[]; isOrderly: boolean } {
  const sure = found.filter(({ label, score }) => score >= thresholds[label]).sort((a, b) => b.score - a.score);
  const side = usualSide(sure);
  const near = pointIndex(found.map(centreOf));
  const isInside = ([x, y]: Point): boolean => Math.min(x, y, width - x, height - y) > LEAST_INSIDE * side;
  const [boxes, trays]: [Scored[], Box[]] = [[], []];
  let seen = 0;
  for (const lattice of findLattices(sure.map(centreOf), side)) {
    const places = traySites(lattice, (site) => isInside(placeOfSite(lattice, site))).map((site) =>
      placeOfSite(lattice, site),
    );
    const isOnAnother = places.some((place) => trays.some((tray) => contains(tray, place)));
    if (isOnAnother || places.length < Math.max(FEWEST_CELLS, (LEAST_TRAY_SHARE * boxes.length) / (trays.length || 1)))
      continue;
    const [origin, next] = [placeOfSite(lattice, [0, 0]), placeOfSite(lattice, [1, 0])];
    trays.push(boxAround(places, headingDeg(origin, next), side / 2));
    for (const place of places) {
      const own = near(place, 0.4 * Math.min(side, distance(origin, next))).map((index) => found[index]);
      const hidden = { label: HIDDEN, score: 0, cx: place[0], cy: place[1], w: side, h: side, angleDeg: 0 };
      const cell = leastBy([...own, hidden], ({ score }) => -score);
      const least = Object.hasOwn(thresholds, cell.label) ? thresholds[cell.label] : 0;
      if (cell.score >= least) seen++;
      // The lattice vouches for a faint cell, which still ranks below the sure ones.
      boxes.push({ ...cell, score: Math.max(cell.score, least + cell.score / 100) });
    }
  }
  return { boxes, isOrderly: seen >= ORDERLY_SHARE * Math.max(sure.length, boxes.length) };
}

export const LANES = ['rows', 'columns'] as const;
export type Lanes = (typeof LANES)[number];

/** A tray's boxes by row, from the top, and by column, from the left. Nothing, unless nearly all lie on one lattice. */
export function lanesOf(boxes: readonly Detection[]): Record<Lanes, Detection[][]> | undefined {
  const lattice = findLattices(boxes.map(centreOf), usualSide(boxes)).at(0);
  if (!lattice || lattice.sites.size < 0.9 * boxes.length) return undefined;
  const placed = [...lattice.sites];
  // A box that a person drew askew goes with the nearest that is not.
  const sites = boxes.map(
    (box, index) =>
      lattice.sites.get(index) ?? leastBy(placed, ([other]) => distance(centreOf(box), centreOf(boxes[other])))[1],
  );
  const [columns, rows] = [0, 1].map((axis) =>
    range(1 + sites.reduce((most, site) => Math.max(most, site[axis]), 0)).map((lane) =>
      boxes.filter((_, index) => sites[index][axis] === lane),
    ),
  );
  return { rows, columns };
}
