// The trainer's list of packages, and how micromamba is asked to install it.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { parse } from 'yaml';
import { z } from 'zod';
import { ROOT, TRAINER_FOLDER } from '../files/installation';

const specs = z.array(z.string());
const environmentSchema = z.object({ channels: specs, dependencies: specs, development: specs });

export const trainerEnvironment = (): z.infer<typeof environmentSchema> =>
  environmentSchema.parse(parse(readFileSync(join(TRAINER_FOLDER, 'environment.yml'), 'utf8')));

export interface PythonPackage {
  module: string;
  pipName: string;
}

/** Conda packages that go by other names in Python. */
const OTHER_NAMES: Partial<Record<string, PythonPackage>> = {
  pytorch: { module: 'torch', pipName: 'torch' },
  pillow: { module: 'PIL', pipName: 'pillow' },
};

/** The libraries among conda specs such as `pytorch=2.10`. */
export const packagesOf = (condaSpecs: string[]): PythonPackage[] =>
  condaSpecs
    .map((spec) => spec.split(/[ =<>]/)[0])
    .filter((name) => name !== 'python')
    .map((name) => OTHER_NAMES[name] ?? { module: name, pipName: name });

export const pythonIn = (prefix: string): string =>
  join(prefix, process.platform === 'win32' ? 'python.exe' : 'bin/python');

export const MAMBA_HOME = join(envPaths('internode', { suffix: '' }).cache, 'conda');

/** micromamba stops if it is pointed to a file that does not exist. */
function settingsFile(variable: string, name: string): Record<string, string> {
  const path = process.env[variable] ?? join(homedir(), name);
  return existsSync(path) ? { [variable]: path } : {};
}

/** micromamba gets a home in our cache, or it would write to `~/.conda`, `~/.mamba` and `~/.cache`. */
export const mambaVariables = (): Record<string, string> => ({
  HOME: MAMBA_HOME,
  USERPROFILE: MAMBA_HOME,
  XDG_CACHE_HOME: MAMBA_HOME,
  MAMBA_ROOT_PREFIX: MAMBA_HOME,
  CONDA_PKGS_DIRS: process.env.CONDA_PKGS_DIRS ?? join(MAMBA_HOME, 'pkgs'),
  // The person's mirrors and proxies still hold.
  ...settingsFile('CONDARC', '.condarc'),
  ...settingsFile('MAMBARC', '.mambarc'),
});

/** micromamba's arguments for an environment of these specs. */
export const createArguments = (prefix: string, condaSpecs: string[]): string[] => [
  ...['create', '--yes', '--prefix', prefix, '--override-channels'],
  ...trainerEnvironment().channels.flatMap((channel) => ['--channel', channel]),
  ...condaSpecs,
];

const TRAINER_VARIABLES = {
  PYTHONUTF8: '1',
  PYTHONUNBUFFERED: '1',
  // The installation's folder may not be ours to write to.
  PYTHONDONTWRITEBYTECODE: '1',
  // Threads that spin while they wait make a step several times slower once anything else runs.
  OMP_WAIT_POLICY: 'PASSIVE',
  // Without these, glibc hands every large tensor back to the system, and must fault it in again at the next step.
  MALLOC_MMAP_THRESHOLD_: '2000000000',
  MALLOC_TRIM_THRESHOLD_: '4000000000',
  // Apple's GPU lacks some operations, such as the backward pass of grid_sample. They run on the CPU.
  PYTORCH_ENABLE_MPS_FALLBACK: '1',
  // onnxruntime would store a device id, and queue events for Microsoft.
  ORT_DISABLE_TELEMETRY: '1',
};
/** Where and with what `python -m trainer.…` is run. */
export const TRAINER_PROCESS = { cwd: ROOT, env: TRAINER_VARIABLES };
