import type { Ellipse } from '../geometry/ellipse';
import type { RoundThing, ScaleMarks } from './marks';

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
export const distinctDiscs = (discs: readonly RoundThing[]): RoundThing[] =>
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
    (disc) =>
      !disc.isDull &&
      suitsPlant(disc.w, discCm, marks) &&
      (!usualPx || isWithin(LIKE_SERIES, disc.w, usualPx) || !suitsPlant(usualPx, discCm, marks)),
  );
  const chosen =
    supported.length > 1 && usualPx ? supported.filter(({ w }) => isWithin(FIXED_CAMERA, w, usualPx)) : supported;
  return chosen.length === 1 ? chosen[0] : undefined;
}

/** A hand-held camera's height changes by about this much from photo to photo. */
const SAME_THING = 1.12;

/** In another photo of the same round things, as their number and their proportions show, the one that is `chosen` here. */
export function sameDisc(here: ScaleMarks, chosen: number, there: ScaleMarks): Ellipse | undefined {
  const [ours, theirs] = [here, there].map(({ discs }) => distinctDiscs(discs));
  if (ours.length !== theirs.length || !here.card !== !there.card) return undefined;
  const gain = theirs[chosen].w / ours[chosen].w;
  const areAlike = ours.every(({ w }, index) => isWithin(FIXED_CAMERA, gain * w, theirs[index].w));
  return areAlike && (ours.length > 1 || isWithin(SAME_THING, gain, 1)) ? theirs[chosen] : undefined;
}

/** What the canvas and the inspector call a round thing. Nodes have the numbers. */
export const discLetter = (index: number): string => String.fromCharCode(65 + index);
