import { withoutLinks, type Detection } from '../detection';
import { boxAround, cornersOf, type Box } from '../geometry/box';
import { uprightBox } from '../geometry/orientation';
import { clip } from '../geometry/overlap';
import { placeBox, placementThrough, type Placement } from '../geometry/placement';
import { clamp, round } from '../numbers';
import type { Size } from '../photo-result';
import { resample, type Raster } from '../picture/raster';
import { Random } from '../random';

export const OPERATIONS = ['flip', 'rotation', 'light', 'saturation', 'noise', 'crop'] as const;
export type Operation = (typeof OPERATIONS)[number];
export const MOST_COPIES = 20;

/** What is done to one copy, in this order. The manifest records it. */
export interface Augmentation {
  flip: 'none' | 'horizontal' | 'vertical';
  /** Clockwise. */
  rotationDeg: number;
  /** In the pixels of the turned photo, which has grown to hold its corners. */
  crop: { left: number; top: number } & Size;
  brightness: number;
  saturation: number;
  /** The deviation of the grain, in grey levels. */
  noise: number;
  noiseSeed: number;
}

const MOST_TILT_DEG = 15;
const LEAST_CROP = 0.75;
/** A box that a crop leaves less of than this is left out. */
const LEAST_SHOWN = 0.25;

const frameOf = ({ width, height }: Size, angleDeg = 0): Box => ({
  cx: width / 2,
  cy: height / 2,
  w: width,
  h: height,
  angleDeg,
});

function turnedSize(size: Size, angleDeg: number): Size {
  const { w, h } = boxAround(cornersOf(frameOf(size, angleDeg)), 0);
  return { width: Math.round(w), height: Math.round(h) };
}

/** Upright boxes stay tight only under quarter turns, so without `mayTilt` there are no others. */
export function drawAugmentation(
  size: Size,
  operations: readonly Operation[],
  mayTilt: boolean,
  seed: number,
): Augmentation {
  const random = new Random(seed);
  const chosen = operations.filter(() => random.chance(0.6));
  // No copy is the photo itself.
  if (chosen.length === 0) chosen.push(random.pick(operations));
  const draw = <T>(operation: Operation, value: () => T, otherwise: T): T =>
    chosen.includes(operation) ? value() : otherwise;
  const factor = (): number => round(1 + random.sign() * random.between(0.1, 0.3), 2);
  const turn = (): number =>
    mayTilt
      ? round(90 * random.integer(0, 3) + random.sign() * random.between(2, MOST_TILT_DEG), 1)
      : 90 * random.integer(1, 3);
  const rotationDeg = draw('rotation', turn, 0);
  const whole = turnedSize(size, rotationDeg);
  const [width, height] = [whole.width, whole.height].map((side) =>
    draw('crop', () => Math.round(side * random.between(LEAST_CROP, 0.95)), side),
  );
  return {
    flip: draw<Augmentation['flip']>('flip', () => random.pick(['horizontal', 'vertical']), 'none'),
    rotationDeg,
    crop: {
      left: random.integer(0, whole.width - width),
      top: random.integer(0, whole.height - height),
      width,
      height,
    },
    brightness: draw('light', factor, 1),
    saturation: draw('saturation', factor, 1),
    noise: draw('noise', () => random.integer(4, 12), 0),
    noiseSeed: random.integer(0, 2 ** 31),
  };
}

/** From the flipped photo's pixels to the copy's, and back. */
function placementsOf(size: Size, { rotationDeg, crop }: Augmentation): { toCopy: Placement; toPhoto: Placement } {
  const whole = turnedSize(size, rotationDeg);
  const inPhoto = [size.width / 2, size.height / 2] as const;
  const inCopy = [whole.width / 2 - crop.left, whole.height / 2 - crop.top] as const;
  return {
    toCopy: placementThrough(inPhoto, inCopy, rotationDeg, 1),
    toPhoto: placementThrough(inCopy, inPhoto, -rotationDeg, 1),
  };
}

/** The EXIF orientations that are those flips. */
const FLIPS = { none: 1, horizontal: 2, vertical: 4 };

/** A box that has come to lie along the axes is an upright box again. */
function squared(box: Box): Box {
  const quarters = Math.round(box.angleDeg / 90);
  if (Math.abs(box.angleDeg - 90 * quarters) > 1e-6) return box;
  return quarters % 2 === 0 ? { ...box, angleDeg: 0 } : { ...box, w: box.h, h: box.w, angleDeg: 0 };
}

/** The part of a box inside the frame, as a box at the same angle. */
function shownPart(box: Box, frame: Size): Box | undefined {
  const edges = cornersOf(frameOf(frame));
  const inside = edges.reduce((polygon, corner, at) => clip(polygon, corner, edges[(at + 1) % 4]), cornersOf(box));
  const shown = inside.length > 0 ? boxAround(inside, box.angleDeg) : undefined;
  return shown && shown.w * shown.h >= LEAST_SHOWN * box.w * box.h ? shown : undefined;
}

export function augmentLabels(shapes: readonly Detection[], size: Size, augmentation: Augmentation): Detection[] {
  const { toCopy } = placementsOf(size, augmentation);
  const { crop, rotationDeg, flip } = augmentation;
  const isCropped = crop.width < turnedSize(size, rotationDeg).width;
  return shapes.flatMap((shape) => {
    const box = squared(placeBox(toCopy, uprightBox(shape, FLIPS[flip], size)));
    const shown = isCropped ? shownPart(box, crop) : box;
    return shown ? { ...withoutLinks(shape), ...shown } : [];
  });
}

/** Takes the photo already flipped. */
export function augmentPixels(flipped: Raster, augmentation: Augmentation): Raster {
  const { crop, brightness, saturation, noise, noiseSeed } = augmentation;
  const copy = resample(flipped, placementsOf(flipped, augmentation).toPhoto, crop.width, crop.height);
  const { pixels } = copy;
  const random = new Random(noiseSeed);
  for (let at = 0; at < pixels.length; at += 3) {
    const grey = 0.299 * pixels[at] + 0.587 * pixels[at + 1] + 0.114 * pixels[at + 2];
    // The difference of two uniform draws has a deviation of 1/√6.
    const grain = noise && noise * Math.sqrt(6) * (random.next() - random.next());
    for (let channel = at; channel < at + 3; channel++)
      pixels[channel] = clamp(brightness * (grey + saturation * (pixels[channel] - grey)) + grain + 0.5, 0, 255);
  }
  return copy;
}
