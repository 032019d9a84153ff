import type { Detection } from '../detection';
import { toBoxFrame } from '../geometry/box';
import { toRadians } from '../geometry/point';
import { sum } from '../numbers';
import type { Size } from '../photo-result';
import { BOX_VALUES, STRIDE } from './head';

/** A box's side over the deviation of its bump of heat, and the least such deviation in pixels. */
const [SIDE_IN_DEVIATIONS, LEAST_DEVIATION] = [5, 5];
/** The cells that are this hot learn the box too, as any of them may turn out to be the peak. */
const LEARNS_BOX = 0.3;

/** A box's values, a heat for each class, and the box's weight. */
export const targetValues = (classes: number): number => BOX_VALUES + classes + 1;

/** What the head should give at each cell of a picture. Boxes are in its pixels, with their centres inside it. */
export function targetsOf(boxes: readonly Detection[], classes: readonly string[], picture: Size): Float32Array {
  const [columns, rows, values] = [picture.width / STRIDE, picture.height / STRIDE, targetValues(classes.length)];
  const targets = new Float32Array(columns * rows * values);
  const hottest = new Float32Array(columns * rows);
  for (const box of boxes) {
    const [along, across] = [box.w, box.h].map((side) => Math.max(LEAST_DEVIATION, side / SIDE_IN_DEVIATIONS));
    const reach = 3 * Math.max(along, across);
    const bump: { cell: number; x: number; y: number; heat: number }[] = [];
    for (
      let row = Math.max(0, Math.floor((box.cy - reach) / STRIDE));
      row < Math.min(rows, (box.cy + reach) / STRIDE);
      row++
    )
      for (
        let column = Math.max(0, Math.floor((box.cx - reach) / STRIDE));
        column < Math.min(columns, (box.cx + reach) / STRIDE);
        column++
      ) {
        const [x, y] = [(column + 0.5) * STRIDE, (row + 0.5) * STRIDE];
        const [u, v] = toBoxFrame(box, [x, y]);
        bump.push({
          cell: row * columns + column,
          x,
          y,
          heat: Math.exp(-0.5 * ((u / along) ** 2 + (v / across) ** 2)),
        });
      }
    const peak = bump.reduce((most, { heat }) => Math.max(most, heat), 0);
    const total = sum(bump.map(({ heat }) => (heat > LEARNS_BOX * peak ? heat / peak : 0)));
    const [heatAt, turn] = [BOX_VALUES + classes.indexOf(box.label), 2 * toRadians(box.angleDeg)];
    for (const { cell, x, y, heat: raw } of bump) {
      const [heat, start] = [raw / peak, cell * values];
      targets[start + heatAt] = Math.max(targets[start + heatAt], heat);
      if (heat <= Math.max(LEARNS_BOX, hottest[cell])) continue;
      hottest[cell] = heat;
      const offsets = [box.cx - x, box.cy - y].map((px) => px / (2 * STRIDE));
      targets.set(
        [...offsets, Math.log(box.w / STRIDE), Math.log(box.h / STRIDE), Math.cos(turn), Math.sin(turn)],
        start,
      );
      targets[start + values - 1] = heat / Math.sqrt(total);
    }
  }
  return targets;
}
