import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { cpus, release } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import envPaths from 'env-paths';
import { CPU, gpuPaysOff, type Accelerator, type DeviceWish, type GpuTrial } from '#core/devices';
import { leastBy } from '#core/numbers';
import { outcomeOf, Problem } from '#core/problem';
import { builtProgram } from '../../files/installation';
import { sha256 } from '../../files/sha256';
import { writeWhole } from '../../files/write-whole';
import type { PreparedModel } from './prepare-model';
import { workersFor } from './worker-count';

/** On a laptop, DirectML's first adapter is often the weak one in the processor. One that is not there fails at once. */
const DML_ADAPTERS = [0, 1, 2];
const CANDIDATES: Partial<Record<NodeJS.Platform, Accelerator[]>> = {
  win32: [...DML_ADAPTERS.map((adapter): Accelerator => ({ device: 'dml', adapter })), { device: 'webgpu' }],
  darwin: [{ device: 'coreml' }, { device: 'webgpu' }],
  linux: [{ device: 'cuda' }, { device: 'webgpu' }],
};
/** The CPU is through with fewer photos than this before a GPU has started. */
const FEWEST_PHOTOS_FOR_GPU = 50;
const TRIAL_LIMIT_MS = 60_000;
/** Drivers and cards change. */
const REMEMBER_MS = 30 * 24 * 3600 * 1000;

/** Each device is tried in a process of its own, as a bad driver can crash or hang it, and a missing one is noisy. */
async function bestGpu(model: string): Promise<GpuTrial | null> {
  const trials: GpuTrial[] = [];
  for (const candidate of CANDIDATES[process.platform] ?? []) {
    const outcome = await outcomeOf(async () => {
      const { stdout } = await promisify(execFile)(
        process.execPath,
        [builtProgram('gpu-trial'), model, JSON.stringify(candidate)],
        {
          timeout: TRIAL_LIMIT_MS,
          killSignal: 'SIGKILL',
        },
      );
      return JSON.parse(stdout) as GpuTrial | null;
    });
    if ('value' in outcome && outcome.value) trials.push(outcome.value);
  }
  return trials.length > 0 ? leastBy(trials, ({ runMs }) => runMs) : null;
}

function memoryFile(modelHash: string): string {
  const { version } = createRequire(import.meta.url)('onnxruntime-node/package.json') as { version: string };
  const key = sha256([modelHash, JSON.stringify(CANDIDATES), version, release(), cpus().at(0)?.model].join()).slice(
    0,
    16,
  );
  return join(envPaths('internode', { suffix: '' }).cache, 'devices', `${key}.json`);
}

/** `auto` takes a GPU only if it gives the CPU's answers and would finish these photos sooner. The trial is remembered. */
export async function chooseDevice(wish: DeviceWish, model: PreparedModel, photos: number): Promise<Accelerator> {
  if (wish === 'cpu' || (wish === 'auto' && photos < FEWEST_PHOTOS_FOR_GPU)) return CPU;
  const file = memoryFile(model.hash);
  const recalled = await outcomeOf(
    async () => JSON.parse(await readFile(file, 'utf8')) as { at: number; trial: GpuTrial | null },
  );
  let trial =
    wish === 'auto' && 'value' in recalled && Date.now() - recalled.value.at < REMEMBER_MS
      ? recalled.value.trial
      : undefined;
  if (trial === undefined) {
    const memory = { at: Date.now(), trial: await bestGpu(model.path) };
    trial = memory.trial;
    // A home folder that cannot be written to only means trying again next time.
    await outcomeOf(() => writeWhole(file, JSON.stringify(memory)));
  }
  if (wish === 'auto') return trial && gpuPaysOff(trial, photos, workersFor(photos)) ? trial : CPU;
  if (!trial) throw new Problem('noGpu');
  return trial;
}
