import RBush, { type BBox } from 'rbush';
import type { Box } from '../geometry/box';

/** Finds the boxes that may overlap a box, at any angle, without looking at them all. */
export class BoxIndex<Item extends Box> extends RBush<Item> {
  override toBBox({ cx, cy, w, h }: Box): BBox {
    const reach = Math.hypot(w, h) / 2;
    return { minX: cx - reach, minY: cy - reach, maxX: cx + reach, maxY: cy + reach };
  }

  override compareMinX = (a: Item, b: Item): number => this.toBBox(a).minX - this.toBBox(b).minX;
  override compareMinY = (a: Item, b: Item): number => this.toBBox(a).minY - this.toBBox(b).minY;

  near(box: Box): Item[] {
    return this.search(this.toBBox(box));
  }
}
