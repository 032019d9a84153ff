import type { Device, GpuTrial } from '../../../core/devices';
import { SCORE_COLUMN } from '../../../core/model/description';
import type { Raster } from '../../../core/picture/raster';
import { Random } from '../../../core/random';
import { readDetector, type AnyDetector } from './model-file';
import { Network } from './network';

const COMPARED_CANDIDATES = 20;
/** Timing stops early on a device so slow that the answer is plain. */
const TIMING_BUDGET_MS = 300;

/** Blotches with no two alike, so that candidates do not tie. */
function testPicture(description: AnyDetector): Raster {
  const [width, height] =
    'tiles' in description
      ? [description.tiles.side, description.tiles.side]
      : [description.input.width, description.kind === 'yolo' ? description.input.height : description.input.minHeight];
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

async function fastestMs(run: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  let fastest = Infinity;
  for (let runs = 0; runs < 5 && performance.now() - began < TIMING_BUDGET_MS; runs++) {
    const start = performance.now();
    await run();
    fastest = Math.min(fastest, performance.now() - start);
  }
  return fastest;
}

/** Runs the model on a device and on the CPU. Gives their times, or null if the device's answer is wrong. Throws if it does not start. */
export async function tryGpu(model: string, device: Device): Promise<GpuTrial | null> {
  const file = await readDetector(model);
  const began = performance.now();
  const gpu = await Network.load(file, device, 1);
  const picture = testPicture(gpu.description);
  const output = await gpu.run(picture);
  const startMs = performance.now() - began;
  const cpu = await Network.load(file, 'cpu', 1);
  if (!agree(await cpu.run(picture), output, cpu.description.columns.length)) return null;
  return {
    device,
    startMs,
    runMs: await fastestMs(() => gpu.run(picture)),
    cpuRunMs: await fastestMs(() => cpu.run(picture)),
  };
}
