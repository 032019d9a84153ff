import type { Detection } from '../detection';
import { intersectionOverUnion } from '../geometry/overlap';
import { BoxIndex } from '../model/box-index';
import { clamp } from '../numbers';

/** What a model found in a photo, and what a person says is there. */
export interface Comparison {
  found: readonly Detection[];
  truth: readonly Detection[];
}

export interface Matching {
  /** Best first, each with the true box that it found, if any. */
  found: { box: Detection; partner?: Detection }[];
  missed: Detection[];
}

export const scoreOf = ({ score = 1 }: Detection): number => score;

/** A detection, with the true boxes of its class that it overlaps enough, most overlapped first. */
interface Claim {
  box: Detection;
  on: Detection[];
}

/** Upright boxes need no polygon clipping, which is most of the time that a large report takes. */
function overlapOf(a: Detection, b: Detection): number {
  if (a.angleDeg !== 0 || b.angleDeg !== 0) return intersectionOverUnion(a, b);
  const span = (apart: number, one: number, other: number): number =>
    clamp((one + other) / 2 - Math.abs(apart), 0, Math.min(one, other));
  const shared = span(a.cx - b.cx, a.w, b.w) * span(a.cy - b.cy, a.h, b.h);
  return shared / (a.w * a.h + b.w * b.h - shared);
}

/** A report matches each photo once for every group that it is in. */
const known = new WeakMap<Comparison, { leastIou: number; claims: Claim[] }>();

function claimsIn(photo: Comparison, leastIou: number): Claim[] {
  const before = known.get(photo);
  if (before?.leastIou === leastIou) return before.claims;
  const index = new BoxIndex<Detection>();
  for (const box of photo.truth) index.insert(box);
  const claims = photo.found
    .toSorted((a, b) => scoreOf(b) - scoreOf(a))
    .map((box) => ({
      box,
      on: index
        .near(box)
        // Arithmetic rounds, and boxes in whole pixels often overlap by exactly the limit.
        .filter((other) => other.label === box.label && overlapOf(box, other) >= leastIou - 1e-9)
        .sort((a, b) => overlapOf(box, b) - overlapOf(box, a)),
    }));
  known.set(photo, { leastIou, claims });
  return claims;
}

/**
 * COCO's matching, with the true IoU of rotated boxes: from the best score down, a detection takes the free true box of
 * its class that it overlaps most, by at least `leastIou`. True boxes that do not count are taken only for want of others.
 */
export function matchBoxes(
  photo: Comparison,
  leastIou: number,
  counts: (box: Detection) => boolean = () => true,
): Matching {
  const free = new Set(photo.truth);
  const found = claimsIn(photo, leastIou).map(({ box, on }) => {
    const partner = on.find((other) => free.has(other) && counts(other)) ?? on.find((other) => free.has(other));
    if (partner) free.delete(partner);
    return { box, partner };
  });
  return { found, missed: [...free] };
}
