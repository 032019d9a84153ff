import { availableParallelism, totalmem } from 'node:os';
import { clamp } from '#core/numbers';

const MOST_WORKERS = 16;
/** Of the machine's memory, for each worker: several times what one uses. */
const BYTES_PER_WORKER = 1e9;

export function workersFor(photos: number): number {
  // A scheduler such as Slurm may allow less than the machine has.
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return clamp(Math.min(photos, availableParallelism(), Math.floor(memory / BYTES_PER_WORKER)), 1, MOST_WORKERS);
}
