import { availableParallelism, totalmem } from 'node:os';
import { pathToFileURL } from 'node:url';
import Tinypool from 'tinypool';
import { CPU, MOST_GPU_WORKERS, type Accelerator } from '../../core/devices';
import type { Analysis } from '../../core/findings';
import { clamp } from '../../core/numbers';
import { valueOf, type Outcome } from '../../core/problem';
import { loadRuntime } from './inference/runtime';
import { builtProgram } from './installation';
import type { AnalysisOrder, Tasks } from './worker';

const MOST_WORKERS = 16;
/** Of the machine's memory, for each worker: several times what one uses. */
const BYTES_PER_WORKER = 1e9;

export function workersFor(photos: number): number {
  return clamp(Math.min(photos, availableParallelism(), Math.floor(totalmem() / BYTES_PER_WORKER)), 1, MOST_WORKERS);
}

interface Pool {
  run(work: { task: keyof Tasks; order: never }): Promise<unknown>;
  destroy(): Promise<void>;
}

/** For one photo, where nothing else waits for this thread: a worker would take longer to start than to measure it. */
export const THIS_THREAD: Pool = {
  run: async (work) => (await import('./worker')).default(work),
  destroy: () => Promise.resolve(),
};

export class Workers {
  private readonly pool: Pool;
  readonly count: number;
  /** For each worker's network. A few photos share out all of the cores. */
  readonly runsOn: Accelerator & { threads: number };

  constructor(wanted: number, { device, adapter } = CPU, pool?: Pool) {
    const count = (this.count = device === 'cpu' ? wanted : Math.min(wanted, MOST_GPU_WORKERS));
    this.runsOn = { device, adapter, threads: clamp(Math.floor(availableParallelism() / count), 1, 4) };
    this.pool =
      pool ??
      new Tinypool({
        filename: pathToFileURL(builtProgram('worker')).href,
        minThreads: count,
        maxThreads: count,
        // Not inherited otherwise, and GPU libraries are found through it.
        env: process.env as Record<string, string>,
        // GPU libraries are not made to be shared between threads.
        runtime: device === 'cpu' ? 'worker_threads' : 'child_process',
      });
  }

  async run<Task extends keyof Tasks>(
    task: Task,
    order: Parameters<Tasks[Task]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Task]>>> {
    return valueOf((await this.pool.run({ task, order: order as never })) as Outcome<Awaited<ReturnType<Tasks[Task]>>>);
  }

  analyse(order: Omit<AnalysisOrder, 'device' | 'threads'>): Promise<Analysis> {
    return this.run('analyse', { ...order, ...this.runsOn });
  }

  async close(): Promise<void> {
    // Windows unloads an addon with the last thread that holds it, while the addon's own threads still run.
    if (process.platform === 'win32')
      await Promise.allSettled([import('sharp'), import('@napi-rs/canvas'), loadRuntime()]);
    await this.pool.destroy();
  }
}
