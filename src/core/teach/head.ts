// The head that Teach fits, as trainer/networks/taught_head.py has it. A layer's last row is its bias.
import type { FloatTensor } from '../model/onnx-facts';
import { Random } from '../random';

/** Input pixels to a cell, and the backbone's features in one. */
export const [STRIDE, CHANNELS] = [8, 448];
const HIDDEN = 48;
export const BOX_VALUES = 6;
/** Most cells are empty, so it starts out saying so. */
const HEAT_BIAS = -3;
const ADAM = { rate: 0.004, first: 0.9, second: 0.98, decay: 0.05, warmUpSteps: 20 };

export type Head = Record<string, FloatTensor>;

export function freshHead(classes: number): Head {
  const random = new Random(0);
  const shapes = [
    [CHANNELS, HIDDEN],
    [9 * HIDDEN, HIDDEN],
    [9 * HIDDEN, HIDDEN],
    [HIDDEN, BOX_VALUES + classes],
  ];
  const layers = shapes.map(([inputs, outputs], layer): [string, FloatTensor] => {
    const isLast = layer === shapes.length - 1;
    const values = new Float32Array((inputs + 1) * outputs);
    for (let at = 0; at < inputs * outputs; at++)
      values[at] = (random.between(-1, 1) * (isLast ? 0.1 : 1)) / Math.sqrt(inputs);
    if (isLast) values.fill(HEAT_BIAS, -classes);
    return [`layer${layer}`, { values, shape: [inputs + 1, outputs] }];
  });
  return Object.fromEntries(layers);
}

/** AdamW for one layer, at a rate that is level for half of the steps and then falls to nothing. Each call changes `values`. */
export function adamW(values: Float32Array, steps: number): (gradient: Float32Array) => void {
  const [means, squares] = [new Float32Array(values.length), new Float32Array(values.length)];
  let step = 0;
  return (gradient) => {
    const rate = ADAM.rate * Math.min(++step / ADAM.warmUpSteps, 1, (2 * (steps - step + 1)) / steps);
    const [firstBias, secondBias] = [1 - ADAM.first ** step, 1 - ADAM.second ** step];
    for (let at = 0; at < values.length; at++) {
      means[at] += (1 - ADAM.first) * (gradient[at] - means[at]);
      squares[at] += (1 - ADAM.second) * (gradient[at] * gradient[at] - squares[at]);
      values[at] -=
        rate * (means[at] / firstBias / (Math.sqrt(squares[at] / secondBias) + 1e-8) + ADAM.decay * values[at]);
    }
  };
}

/** A head learns from features less their `means`, times their `gains`. */
export interface Standard {
  means: Float32Array;
  gains: Float32Array;
}

/** Every so many cells are enough. */
const SAMPLED_EVERY = 13;

export function standardOf(maps: readonly Float32Array[]): Standard {
  const [sums, squares] = [new Float64Array(CHANNELS), new Float64Array(CHANNELS)];
  let count = 0;
  for (const map of maps)
    for (let start = 0; start < map.length; start += SAMPLED_EVERY * CHANNELS, count++)
      for (let channel = 0; channel < CHANNELS; channel++) {
        sums[channel] += map[start + channel];
        squares[channel] += map[start + channel] ** 2;
      }
  const means = Float32Array.from(sums, (total) => total / count);
  const deviations = means.map((middle, channel) => Math.sqrt(Math.max(0, squares[channel] / count - middle ** 2)));
  // A channel that hardly ever fires must not be blown up.
  const floor = 0.1 * deviations.toSorted()[CHANNELS / 2] + 1e-6;
  return { means, gains: deviations.map((deviation) => 1 / (deviation + floor)) };
}

/** The same head, for the features as they come. */
export function unstandardised(head: Head, { means, gains }: Standard): Head {
  const values = head.layer0.values.slice();
  for (let channel = 0; channel < CHANNELS; channel++)
    for (let unit = 0; unit < HIDDEN; unit++) {
      values[channel * HIDDEN + unit] *= gains[channel];
      values[CHANNELS * HIDDEN + unit] -= means[channel] * values[channel * HIDDEN + unit];
    }
  return { ...head, layer0: { ...head.layer0, values } };
}
