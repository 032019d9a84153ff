import { toDegrees } from '../geometry/point';
import type { Raster } from '../picture/raster';
import { BOX_COLUMNS } from './description';
import { ANGLE_BINS, valueAxis, valuesIn, type YoloDescription, type YoloLayout } from './yolo-description';

/** A plane each of red, green and blue, from 0 to 1. */
export function yoloInput({ pixels }: Raster): Float32Array {
  const area = pixels.length / 3;
  const planes = new Float32Array(pixels.length);
  for (let channel = 0; channel < 3; channel++)
    for (let at = 0; at < area; at++) planes[channel * area + at] = pixels[3 * at + channel] / 255;
  return planes;
}

type Candidate = (value: number) => number;

/** Which of `count` values from `first` on is the largest. */
function largest(at: Candidate, first: number, count: number): number {
  let best = 0;
  for (let index = 1; index < count; index++) if (at(first + index) > at(first + best)) best = index;
  return best;
}

function rowOf(layout: YoloLayout, at: Candidate, classes: number): number[] {
  if (layout === 'endToEnd')
    return [(at(0) + at(2)) / 2, (at(1) + at(3)) / 2, at(2) - at(0), at(3) - at(1), 0, at(4), at(5)];
  if (layout === 'endToEndObb') return [at(0), at(1), at(2), at(3), toDegrees(at(6)), at(4), at(5)];
  const isV5 = layout === 'v5' || layout === 'v5Obb';
  const first = isV5 ? 5 : 4;
  const best = largest(at, first, classes);
  let angleDeg = 0;
  if (layout === 'v8Obb') angleDeg = toDegrees(at(first + classes));
  // Its bins run anticlockwise from the vertical.
  if (layout === 'v5Obb') angleDeg = 90 - largest(at, first + classes, ANGLE_BINS);
  return [at(0), at(1), at(2), at(3), angleDeg, at(first + best) * (isV5 ? at(4) : 1), best];
}

/** A YOLO's output in the columns of our own detectors, or nothing if it has not the shape that its layout should. */
export function yoloRows(
  values: Float32Array,
  shape: readonly number[],
  { layout, classes }: YoloDescription,
): Float32Array | undefined {
  const each = valuesIn(layout, classes.length);
  if (shape[valueAxis(layout)] !== each) return undefined;
  const candidates = values.length / each;
  const [candidateStep, valueStep] = valueAxis(layout) === 1 ? [1, candidates] : [each, 1];
  const rows = new Float32Array(candidates * BOX_COLUMNS.length);
  let start = 0;
  const at: Candidate = (value) => values[start + value * valueStep];
  for (let index = 0; index < candidates; index++, start += candidateStep)
    rows.set(rowOf(layout, at, classes.length), index * BOX_COLUMNS.length);
  return rows;
}
