import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import Tinypool from 'tinypool';
import { CPU, MOST_GPU_WORKERS, type Accelerator } from '#core/devices';
import { clamp } from '#core/numbers';
import type { Prediction } from '#core/photo-result';
import { valueOf, type Outcome } from '#core/problem';
import { builtProgram } from '../files/installation';
import { loadRuntime } from '../vision/inference/runtime';
import type { AnalysisRequest, Tasks } from './worker';

interface Pool {
  run(work: { task: keyof Tasks; request: never }): Promise<unknown>;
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
    request: Parameters<Tasks[Task]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Task]>>> {
    return valueOf(
      (await this.pool.run({ task, request: request as never })) as Outcome<Awaited<ReturnType<Tasks[Task]>>>,
    );
  }

  analyse(request: Omit<AnalysisRequest, 'device' | 'threads'>): Promise<Prediction> {
    return this.run('analyse', { ...request, ...this.runsOn });
  }

  async close(): Promise<void> {
    // Windows unloads an addon with the last thread that holds it, while the addon's own threads still run.
    if (process.platform === 'win32')
      await Promise.allSettled([import('sharp'), import('@napi-rs/canvas'), loadRuntime()]);
    await this.pool.destroy();
  }
}
