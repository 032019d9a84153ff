import type { Ellipse } from '../geometry/ellipse';
import type { ScaleMarks } from './marks';

/** The median pod of a plant, from the smallest-seeded varieties to vegetable soybean. */
const POD_CM = { least: 2.6, most: 6.2 };
const STEM_CM = { least: 0.15, most: 2 };
/** Two discs this alike give the same scale. */
const SAME_SIZE = 0.97;
/** A disc is its series' if it is within this ratio of the usual one. */
export const LIKE_SERIES = 1.25;
/** And within this, under a camera that is fixed. */
export const FIXED_CAMERA = 1.05;

export const isWithin = (ratio: number, a: number, b: number): boolean => a <= b * ratio && b <= a * ratio;

/** One of each size. */
export const distinctDiscs = (discs: readonly Ellipse[]): Ellipse[] =>
  discs.filter(({ w }, index) => discs.findIndex((other) => isWithin(1 / SAME_SIZE, other.w, w)) === index);

/** Whether the plant would be of a likely size if a disc of so many pixels were the real one. */
function suitsPlant(discPx: number, discCm: number | null | undefined, { podPx, stemPx }: ScaleMarks): boolean {
  const suits = (px: number | undefined, { least, most }: typeof POD_CM): boolean =>
    !px || !discCm || ((px * discCm) / discPx >= least && (px * discCm) / discPx <= most);
  return suits(podPx, POD_CM) && suits(stemPx, STEM_CM);
}

/**
 * The one round thing that the evidence supports, if there is just one. `usualPx` is the disc of the photos just before and
 * after. It has a say unless the plant shows that the camera really was nearer or farther.
 */
export function chooseDisc(marks: ScaleMarks, discCm?: number | null, usualPx?: number | null): Ellipse | undefined {
  const supported = distinctDiscs(marks.discs).filter(
    ({ w }) =>
      suitsPlant(w, discCm, marks) &&
      (!usualPx || isWithin(LIKE_SERIES, w, usualPx) || !suitsPlant(usualPx, discCm, marks)),
  );
  const chosen =
    supported.length > 1 && usualPx ? supported.filter(({ w }) => isWithin(FIXED_CAMERA, w, usualPx)) : supported;
  return chosen.length === 1 ? chosen[0] : undefined;
}
