import type { Detection } from '../detection';
import { intersectionOverUnion } from '../geometry/overlap';
import { BoxIndex } from '../model/box-index';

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

/**
 * COCO's matching, with the true IoU of rotated boxes: from the best score down, a detection takes the free true box of
 * its class that it overlaps most, by at least `leastIou`. True boxes that do not count are taken only for want of others.
 */
export function matchBoxes(
  { found, truth }: Comparison,
  leastIou: number,
  counts: (box: Detection) => boolean = () => true,
): Matching {
  const index = new BoxIndex<Detection>(truth);
  for (const box of truth) index.add(box);
  const free = new Set(truth);
  const matched = found
    .toSorted((a, b) => scoreOf(b) - scoreOf(a))
    .map((box) => {
      let partner: Detection | undefined;
      let best = 0;
      for (const other of index.near(box)) {
        if (other.label !== box.label || !free.has(other)) continue;
        const iou = intersectionOverUnion(box, other);
        // Clipping polygons rounds, and boxes in whole pixels often overlap by exactly the limit.
        const merit = iou >= leastIou - 1e-9 ? iou + Number(counts(other)) : 0;
        if (merit > best) [partner, best] = [other, merit];
      }
      if (partner) free.delete(partner);
      return { box, partner };
    });
  return { found: matched, missed: [...free] };
}
