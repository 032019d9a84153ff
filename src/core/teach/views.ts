// The turned, mirrored and zoomed views that Teach learns a photo from.
import type { Detection } from '../detection';
import { centreOf, longSideFirst, toBoxFrame } from '../geometry/box';
import { placementThrough, type Placement } from '../geometry/placement';
import type { Point } from '../geometry/point';
import { roundUp } from '../model/tiles';
import { clamp, median, quantile } from '../numbers';
import type { Size } from '../photo-result';
import type { Random } from '../random';

export interface LabelledPicture extends Size {
  boxes: Detection[];
}

export interface View extends Size {
  /** From its pixels, before any mirroring, to the photo's. */
  placement: Placement;
  isMirrored: boolean;
}

/** In input pixels: what the median object is given, and what nine in ten should stay under. */
const SIDE = { usual: 28, large: 200 };
const LONG_SIDE = { least: 128, most: 4096 };
const MOST_ENLARGEMENT = 1.5;
const VIEW_SIDE = 448;
const VIEW_MULTIPLE = 32;
const ZOOMS = [1, 0.85, 1.18];

/** The long side to see these photos at. */
export function fittedLongSide(photos: readonly LabelledPicture[]): number {
  const longOf = ({ width, height }: Size): number => Math.max(width, height);
  const shares = photos.flatMap((photo) => photo.boxes.map(({ w, h }) => Math.sqrt(w * h) / longOf(photo)));
  const wanted = Math.min(
    SIDE.usual / median(shares),
    SIDE.large / quantile(shares, 0.9),
    MOST_ENLARGEMENT * median(photos.map(longOf)),
  );
  return roundUp(clamp(wanted, LONG_SIDE.least, LONG_SIDE.most), VIEW_MULTIPLE);
}

/** The first eight are a square's eight symmetries. Of a large photo, a view shows a part: mostly one round an object. */
export function viewOf(photo: LabelledPicture, longSide: number, number: number, random: Random): View {
  const gain = Math.max(photo.width, photo.height) / (longSide * ZOOMS[number % ZOOMS.length]);
  const sides = [photo.width, photo.height];
  const spans = sides.map((side) => clamp(roundUp(side / gain, VIEW_MULTIPLE), LONG_SIDE.least, VIEW_SIDE));
  const aim =
    photo.boxes.length > 0 && random.chance(0.8)
      ? centreOf(random.pick(photo.boxes))
      : sides.map((side) => random.between(0, side));
  const [x, y] = sides.map((side, axis) => {
    const half = Math.min(side, spans[axis] * gain) / 2;
    return clamp(aim[axis] + random.between(-0.7, 0.7) * half, half, side - half);
  });
  const quarters = number % 4;
  const [width, height] = quarters % 2 === 0 ? spans : spans.toReversed();
  const middle: Point = [width / 2, height / 2];
  return {
    width,
    height,
    placement: placementThrough(middle, [x, y], 90 * quarters, gain),
    isMirrored: (number + (number >> 2)) % 2 === 1,
  };
}

/** An upright box of which less is in view is not labelled. */
const LEAST_SEEN = 0.3;

/** Upright boxes stay so, and are cut at the view's edge. */
export function boxesInView(boxes: readonly Detection[], view: View, isRotated: boolean): Detection[] {
  const { origin, angleDeg, gain } = view.placement;
  return boxes.flatMap((box) => {
    const [x, y] = toBoxFrame({ cx: origin[0], cy: origin[1], w: 0, h: 0, angleDeg }, centreOf(box)).map(
      (px) => px / gain,
    );
    const [cx, cy] = [x, view.isMirrored ? view.height - y : y];
    const sides = [box.w / gain, box.h / gain];
    if (isRotated) {
      const turned = longSideFirst({
        cx,
        cy,
        w: sides[0],
        h: sides[1],
        angleDeg: (box.angleDeg - angleDeg) * (view.isMirrored ? -1 : 1),
      });
      return cx > 0 && cy > 0 && cx < view.width && cy < view.height ? { label: box.label, ...turned } : [];
    }
    const [w, h] = Math.round((box.angleDeg - angleDeg) / 90) % 2 === 0 ? sides : sides.toReversed();
    const [left, right] = [cx - w / 2, cx + w / 2].map((edge) => clamp(edge, 0, view.width));
    const [top, bottom] = [cy - h / 2, cy + h / 2].map((edge) => clamp(edge, 0, view.height));
    const seen = { cx: (left + right) / 2, cy: (top + bottom) / 2, w: right - left, h: bottom - top, angleDeg: 0 };
    return seen.w * seen.h > LEAST_SEEN * w * h ? { label: box.label, ...seen } : [];
  });
}

export const anyRotated = (photos: readonly LabelledPicture[]): boolean =>
  photos.some(({ boxes }) => boxes.some(({ angleDeg }) => Math.abs(angleDeg - 90 * Math.round(angleDeg / 90)) > 1));
