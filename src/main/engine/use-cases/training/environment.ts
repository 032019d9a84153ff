// The trainer's list of packages, and how micromamba is asked to install it.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { parse } from 'yaml';
import { z } from 'zod';
import { TRAINER_FOLDER } from '../installation';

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
