// Photos that follow each other in one folder, with frames of one size, were mostly taken from one place.
import { median } from '../numbers';
import { distinctDiscs, FIXED_CAMERA, isWithin, LIKE_SERIES } from './choose-disc';
import type { ScaleMarks } from './marks';

export interface SeriesPhoto {
  /** Photos of one series have the same. */
  series: string;
  marks: ScaleMarks;
}

/** How many photos on each side have a say. */
export const SERIES_REACH = 4;
const FEWEST_WITNESSES = 3;
/** Of the witnesses, this share must agree. */
const AGREEING_SHARE = 0.75;

export const seriesOf = (path: string, width: number, height: number): string =>
  [path.replace(/[^\\/]*$/, ''), Math.max(width, height), Math.min(width, height)].join();

/** The diameter of the disc in the photos round one, if they agree on it and that photo has a round thing of another size. */
export function usualDiscPx(photos: readonly SeriesPhoto[], index: number): number | null {
  const { series, marks } = photos[index];
  const witnesses = photos
    .slice(Math.max(0, index - SERIES_REACH), index + SERIES_REACH + 1)
    .filter((other) => other !== photos[index] && other.series === series)
    .map((other) => distinctDiscs(other.marks.discs))
    .flatMap((discs) => (discs.length === 1 ? discs[0].w : []));
  if (witnesses.length < FEWEST_WITNESSES) return null;
  const usual = median(witnesses);
  const areAgreed = (ratio: number): boolean =>
    witnesses.filter((px) => isWithin(ratio, px, usual)).length >= AGREEING_SHARE * witnesses.length;
  const discs = distinctDiscs(marks.discs);
  // A hand-held camera's photos spread, and a lone disc need only be like one of them.
  const isLikeAWitness = ({ w }: { w: number }): boolean =>
    witnesses.some((px) => isWithin(LIKE_SERIES, px, usual) && isWithin(LIKE_SERIES, px, w));
  if (discs.length === 1 && isLikeAWitness(discs[0])) return null;
  const alike = discs.filter(({ w }) => isWithin(LIKE_SERIES, w, usual));
  // Only a fixed camera tells apart two things of nearly one size.
  if (alike.length > 1) return areAgreed(FIXED_CAMERA) ? usual : null;
  return alike.length < discs.length && areAgreed(LIKE_SERIES) ? usual : null;
}
