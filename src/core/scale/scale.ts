import type { ScaleCorrection } from '../annotation/annotation';
import { endsOf } from '../geometry/box';
import type { Ellipse } from '../geometry/ellipse';
import { gainAt, project } from '../geometry/homography';
import { chordLength } from '../geometry/path';
import { subtract, type Point } from '../geometry/point';
import { round } from '../numbers';
import type { Flag, Size } from '../photo-result';
import { benchPlaneOf } from './card';
import { chooseDisc, distinctDiscs, isWithin } from './choose-disc';
import type { Card, ScaleMarks } from './marks';

export interface ScaleSource {
  discCm?: number | null;
  /** The ground resolution, for the tasks that have no disc. */
  cmPerPx?: number | null;
  /** A person's, which overrules all that was found. */
  disc?: Ellipse;
  /** Overrules that too. */
  pxPerCm?: number | null;
  trustsCard?: boolean;
  /** That of the photos just before and after, where it matters. */
  usualDiscPx?: number | null;
}

export interface Scale {
  pxPerCm: number | null;
  flags: Flag[];
  /** What it was taken from. */
  disc?: Ellipse;
  card?: Card;
}

/** A disc this flat is seen from 11 degrees off the vertical. */
const LEVEL_FLATTENING = 0.98;

/** A project's scale, under one photo's own. */
export const scaleSourceOf = (
  project: ScaleSource,
  { correction, usualDiscPx }: { correction: ScaleCorrection; usualDiscPx?: number | null },
): ScaleSource => ({
  ...correction,
  discCm: correction.discCm ?? project.discCm,
  cmPerPx: correction.cmPerPx ?? project.cmPerPx,
  usualDiscPx,
});

export const cardPxPerCm = (card: Card): number => round(1 / gainAt(benchPlaneOf(card).homography, [0, 0]), 4);

/** Carries a place to where a level camera would have seen it, at the card's own scale. */
export function levelling(card: Card): (place: Point) => Point {
  const { middle, homography } = benchPlaneOf(card);
  const pxPerCm = cardPxPerCm(card);
  return (place) => {
    const [x, y] = project(homography, subtract(place, middle));
    return [x * pxPerCm, y * pxPerCm];
  };
}

/** How far a printer's "fit to page" moves a card's size. A round thing that is further off is no disc. */
const MISPRINT = { least: 1.03, most: 1.2 };

function isMisprinted(card: Card, discs: readonly Ellipse[], discCm: number): boolean {
  const level = levelling(card);
  const byCard = discs.map((disc) => chordLength(endsOf(disc).map(level)) / cardPxPerCm(card));
  const isAnyWithin = (ratio: number): boolean => byCard.some((cm) => isWithin(ratio, cm, discCm));
  return isAnyWithin(MISPRINT.most) && !isAnyWithin(MISPRINT.least);
}

/** A tilt shortens one axis of a disc and leaves the other, so the long axis gives the scale. */
export function scaleOf(marks: ScaleMarks, source: ScaleSource): Scale {
  const { discCm, pxPerCm, usualDiscPx } = source;
  const { card, discs, areSeveral } = marks;
  if (card && !pxPerCm && !source.disc)
    return discCm && !source.trustsCard && isMisprinted(card, discs, discCm)
      ? { pxPerCm: null, flags: ['doubtfulScale'] }
      : { pxPerCm: cardPxPerCm(card), flags: [], card };
  const disc = source.disc ?? chooseDisc(marks, discCm, usualDiscPx);
  const tilt: Flag[] = disc && disc.h < LEVEL_FLATTENING * disc.w ? ['tiltedCamera'] : [];
  if (pxPerCm) return { pxPerCm, flags: tilt, disc };
  if (disc)
    return discCm
      ? { pxPerCm: round(disc.w / discCm, 4), flags: tilt, disc }
      : { pxPerCm: null, flags: ['noDiscDiameter', ...tilt], disc };
  if (areSeveral) return { pxPerCm: null, flags: ['severalDiscs'] };
  if (discs.length === 0) return { pxPerCm: null, flags: ['noDisc'] };
  return {
    pxPerCm: null,
    flags: distinctDiscs(discs).length > 1 ? ['severalDiscs', 'doubtfulScale'] : ['doubtfulScale'],
  };
}

/** The scale of a photo that has no disc, and the ground that it shows. */
export function groundOf(
  { width, height }: Size,
  source: ScaleSource,
): { pxPerCm: number | null; areaM2: number | null } {
  const pxPerCm = source.pxPerCm ?? (source.cmPerPx ? 1 / source.cmPerPx : null);
  return { pxPerCm, areaM2: pxPerCm && (width * height) / (100 * pxPerCm) ** 2 };
}
