import { clamp } from '../numbers';
import type { Random } from '../random';
import { CHANNELS } from './head';
import type { FloatTensor } from '../model/onnx-facts';

/** One view's features and what the head should make of them. */
export interface Example {
  columns: number;
  rows: number;
  cells: Float32Array;
  targets: Float32Array;
  /** The cells at its objects' centres, by class. */
  objects: [column: number, row: number][][];
}

const [CROPS, CROP_CELLS] = [8, 16];
/** The share of crops that are cut round an object, with every class as likely as any other. */
const ON_OBJECT = 0.4;
const DROPOUT = 0.2;

/** Gives a function that fills the same three tensors with a new batch. */
export function batcher(
  examples: readonly Example[],
  gains: Float32Array,
  random: Random,
): () => Record<string, FloatTensor> {
  const values = examples[0].targets.length / (examples[0].columns * examples[0].rows);
  const tensor = (...shape: number[]): FloatTensor => ({
    shape,
    values: new Float32Array(shape.reduce((size, length) => size * length)),
  });
  const batch = {
    cells: tensor(CROPS, CROP_CELLS, CROP_CELLS, CHANNELS),
    targets: tensor(CROPS, CROP_CELLS, CROP_CELLS, values),
    gains: tensor(CROPS, 1, 1, CHANNELS),
  };
  const byClass = examples[0].objects
    .map((_, label) => examples.flatMap((example) => example.objects[label].map((cell) => ({ example, cell }))))
    .filter(({ length }) => length > 0);
  function aim(): { example: Example; cell: number[] } {
    if (byClass.length > 0 && random.chance(ON_OBJECT)) return random.pick(random.pick(byClass));
    const example = random.pick(examples);
    return { example, cell: [random.integer(0, example.columns - 1), random.integer(0, example.rows - 1)] };
  }
  return () => {
    for (let crop = 0; crop < CROPS; crop++) {
      const { example, cell } = aim();
      const [left, top] = [example.columns, example.rows].map((length, axis) =>
        clamp(cell[axis] - random.integer(3, CROP_CELLS - 4), 0, length - CROP_CELLS),
      );
      for (let row = 0; row < CROP_CELLS; row++) {
        const [from, to] = [(top + row) * example.columns + left, (crop * CROP_CELLS + row) * CROP_CELLS];
        batch.cells.values.set(example.cells.subarray(from * CHANNELS, (from + CROP_CELLS) * CHANNELS), to * CHANNELS);
        batch.targets.values.set(example.targets.subarray(from * values, (from + CROP_CELLS) * values), to * values);
      }
      batch.gains.values.set(
        gains.map((gain) => (random.chance(DROPOUT) ? 0 : gain / (1 - DROPOUT))),
        crop * CHANNELS,
      );
    }
    return batch;
  };
}
