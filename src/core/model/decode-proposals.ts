import { boxAround, centreOf, endsOf, fromBoxFrame, toBoxFrame, type Box } from '../geometry/box';
import { distanceToSegment } from '../geometry/path';
import { placeBox, type Placement } from '../geometry/placement';
import { leastBy, mean, sum } from '../numbers';
import { cellCentre, regionsAbove, spreadOf, type Grid } from '../picture/regions';

/** A plant as the finder sees it. Both boxes point from its base to its tip. */
export interface Proposal {
  mainStem: Box;
  /** Round all of its stems. */
  extent: Box;
  /** The main stem's summed heat: larger and clearer plants have more. */
  strength: number;
  /** How much further up the plant the finder thinks the tip's half than the base's: about 0.4 when it is sure. */
  polarity: number;
}

const MAIN_STEM_LEVEL = 0.22;
const ANY_STEM_LEVEL = 0.14;
/** A stem's heat reaches this many cells past each of its ends. */
const GLOW = 1.3;
/** A thin branch is seen in pieces: those within this share of the main stem's length from it are the plant's. */
const BRANCH_REACH = 0.4;
const LEAST_STRENGTH = 4;

/** Main stems that the finder saw in pieces are joined again: a piece on the line of a larger one, and close to it. */
function joinPieces(pieces: number[][], width: number): number[][] {
  const stems: number[][] = [];
  for (const piece of pieces.sort((a, b) => b.length - a.length)) {
    const { centre, along } = spreadOf(piece, width);
    const owner = stems.find((stem) => {
      const axis = axisOf(stem, width);
      const [ahead, aside] = toBoxFrame(axis, centre).map(Math.abs);
      const gap = ahead - axis.w / 2 - along * Math.sqrt(3);
      return aside < 1 + 0.25 * ahead && gap < 0.3 * axis.w;
    });
    if (owner) owner.push(...piece);
    else stems.push([...piece]);
  }
  return stems;
}

function axisOf(cells: number[], width: number): Box {
  return boxAround(
    cells.map((cell) => cellCentre(cell, width)),
    spreadOf(cells, width).angleDeg,
  );
}

/** The plants in the finder's maps, strongest first. `placement` lays the maps' cells in the photo. */
export function decodeProposals(maps: Float32Array, width: number, height: number, placement: Placement): Proposal[] {
  const [mainStem, anyStem, progress] = [0, 1, 2].map((map): Grid => ({
    values: maps.subarray(map * width * height, (map + 1) * width * height),
    width,
    height,
  }));
  const plants = joinPieces(regionsAbove(mainStem, MAIN_STEM_LEVEL), width)
    .map((cells) => ({
      cells,
      axis: axisOf(cells, width),
      strength: sum(cells.map((cell) => mainStem.values[cell])),
      body: [] as number[],
    }))
    .filter(({ strength, axis }) => strength >= LEAST_STRENGTH && axis.w > 0);
  for (const region of regionsAbove(anyStem, ANY_STEM_LEVEL)) {
    const remoteness = (axis: Box, cell: number): number => distanceToSegment(cellCentre(cell, width), ...endsOf(axis));
    const near = plants.filter(({ axis }) => region.some((cell) => remoteness(axis, cell) < BRANCH_REACH * axis.w));
    if (near.length > 0)
      for (const cell of region) leastBy(near, ({ axis }) => remoteness(axis, cell) / axis.w).body.push(cell);
  }
  return plants
    .map(({ cells, axis, strength, body }) => {
      const progressOf = (side: number): number =>
        mean(
          cells
            .filter((cell) => side * toBoxFrame(axis, cellCentre(cell, width))[0] >= 0)
            .map((cell) => progress.values[cell]),
        );
      const rise = progressOf(1) - progressOf(-1);
      const angleDeg = axis.angleDeg + (rise < 0 ? 180 : 0);
      // Faint heat says how wide the plant is, but along it, it spills onto roots and clutter.
      const [faint, clear] = [ANY_STEM_LEVEL, 2 * ANY_STEM_LEVEL].map((level) =>
        boxAround(
          [...cells, ...body.filter((cell) => anyStem.values[cell] > level)].map((cell) => cellCentre(cell, width)),
          angleDeg,
        ),
      );
      const [cx, cy] = fromBoxFrame(clear, [0, toBoxFrame(clear, centreOf(faint))[1]]);
      const extent = { ...clear, cx, cy, h: Math.max(0, faint.h - 2 * GLOW) };
      return {
        mainStem: placeBox(placement, { ...axis, angleDeg }),
        extent: placeBox(placement, { ...extent, w: Math.max(extent.w / 2, extent.w - 2 * GLOW) }),
        strength,
        polarity: Math.abs(rise),
      };
    })
    .sort((a, b) => b.strength - a.strength);
}
