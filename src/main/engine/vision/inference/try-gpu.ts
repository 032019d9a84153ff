import { CPU, type Accelerator, type GpuTrial } from '#core/devices';
import { SCORE_COLUMN } from '#core/model/description';
import { median, sum } from '#core/numbers';
import type { Size } from '#core/photo-result';
import type { Raster } from '#core/picture/raster';
import { Random } from '#core/random';
import { readDetector, type AnyDetector } from './model-file';
import { Network } from './network';

const COMPARED_CANDIDATES = 20;
/** Timing stops early on a device so slow that the answer is plain. */
const TIMING_BUDGET_MS = 300;

const TIMED_RUNS = 6;
/** Of a plant detector's input, in its multiples above the least height: slim, usual and bushy plants. */
const EXTRA_HEIGHTS = [0, 3, 6];

/** The input's sizes in a job. A GPU may plan its work anew at each change of size, so the trial changes it too. */
function inputSizes(description: AnyDetector): Size[] {
  if ('tiles' in description) return [{ width: description.tiles.side, height: description.tiles.side }];
  if (description.kind === 'yolo') return [description.input];
  const { width, minHeight, multiple } = description.input;
  return EXTRA_HEIGHTS.map((extra) => ({ width, height: minHeight + extra * multiple }));
}

/** Blotches with no two alike, so that candidates do not tie. */
function testPicture({ width, height }: Size): Raster {
  const random = new Random(1);
  const pixels = Uint8Array.from(
    { length: width * height * 3 },
    (_, index) => 90 + 60 * Math.sin(index / 47 + (index / 9000) ** 2) + random.between(0, 60),
  );
  return { pixels, width, height };
}

/** Whether each of the reference's best candidates is in the output, within half a pixel and with much the same score. */
export function agree(reference: Float32Array, output: Float32Array, columns: number): boolean {
  const rowsOf = (values: Float32Array): Float32Array[] =>
    Array.from({ length: values.length / columns }, (_, row) => values.subarray(row * columns, (row + 1) * columns));
  const best = rowsOf(reference)
    .sort((a, b) => b[SCORE_COLUMN] - a[SCORE_COLUMN])
    .slice(0, COMPARED_CANDIDATES);
  const isLike = (a: Float32Array, b: Float32Array): boolean =>
    [0, 1, 2, 3].every((column) => Math.abs(a[column] - b[column]) < 0.5) &&
    Math.abs(a[SCORE_COLUMN] / b[SCORE_COLUMN] - 1) < 0.05;
  const rows = rowsOf(output);
  // One may be missing: two neighbouring cells can be so alike that rounding decides which is the peak.
  return best.filter((wanted) => !rows.some((row) => isLike(wanted, row))).length <= 1;
}

async function medianMs(network: Network<AnyDetector>, pictures: readonly Raster[]): Promise<number> {
  const times: number[] = [];
  while (times.length < TIMED_RUNS && sum(times) < TIMING_BUDGET_MS) {
    const start = performance.now();
    await network.run(pictures[times.length % pictures.length]);
    times.push(performance.now() - start);
  }
  return median(times);
}

/** Runs the model on a device and on the CPU. Gives their times, or null if the device's answer is wrong. Throws if it does not start. */
export async function tryGpu(model: string, accelerator: Accelerator): Promise<GpuTrial | null> {
  const file = await readDetector(model);
  const began = performance.now();
  const gpu = await Network.load(file, accelerator, 1);
  const pictures = inputSizes(gpu.description).map(testPicture);
  const [picture] = pictures;
  const output = await gpu.run(picture);
  const startMs = performance.now() - began;
  const cpu = await Network.load(file, CPU, 1);
  if (!agree(await cpu.run(picture), output, cpu.description.columns.length)) return null;
  return {
    ...accelerator,
    startMs,
    runMs: await medianMs(gpu, pictures),
    cpuRunMs: await medianMs(cpu, pictures),
  };
}
