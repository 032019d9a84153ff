import type { Box } from '../geometry/box';
import { median } from '../numbers';

const reachOf = ({ w, h }: Box): number => Math.hypot(w, h) / 2;
/** A box that would lie in more cells than this along a side is kept apart, and is near everything. */
const MOST_CELLS = 32;

/** Finds the boxes that may overlap a box without looking at them all. */
export class BoxIndex<Item extends Box> {
  private readonly cells = new Map<number, Item[]>();
  private readonly items: Item[] = [];
  private readonly giants: Item[] = [];
  private readonly cellSide: number;

  /** `typical` only sizes the cells. */
  constructor(typical: readonly Box[]) {
    this.cellSide = 4 * median(typical.map(reachOf)) || 1;
  }

  private cellsOf(box: Box): number[] | undefined {
    const reach = reachOf(box);
    if (!(2 * reach < MOST_CELLS * this.cellSide)) return undefined;
    const cellAt = (place: number): number => Math.floor(place / this.cellSide);
    const keys: number[] = [];
    for (let row = cellAt(box.cy - reach); row <= cellAt(box.cy + reach); row++)
      for (let column = cellAt(box.cx - reach); column <= cellAt(box.cx + reach); column++)
        keys.push(row * 32_749 + column);
    return keys;
  }

  add(item: Item): void {
    this.items.push(item);
    const keys = this.cellsOf(item);
    if (!keys) this.giants.push(item);
    for (const key of keys ?? []) {
      const cell = this.cells.get(key);
      if (cell) cell.push(item);
      else this.cells.set(key, [item]);
    }
  }

  near(box: Box): readonly Item[] {
    const keys = this.cellsOf(box);
    return keys ? [...new Set(keys.flatMap((key) => this.cells.get(key) ?? [])), ...this.giants] : this.items;
  }
}
