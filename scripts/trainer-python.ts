// The maintainers' Python: the app's list of packages, and the development tools. It shares the app's downloads.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  createArguments,
  MAMBA_HOME,
  mambaVariables,
  pythonIn,
  TRAINER_PROCESS,
  trainerEnvironment,
} from '../src/main/engine/jobs/python-environment';

const PREFIX = join(MAMBA_HOME, 'envs', 'trainer');
/** Written last, with the packages that were asked for. */
const RECEIPT = join(PREFIX, 'installed.txt');

export const TRAINER_PYTHON = process.env.INTERNODE_PYTHON ?? pythonIn(PREFIX);

/** Installs it, unless it already holds today's list. */
export function setUpTrainer(): void {
  if (process.env.INTERNODE_PYTHON) return;
  const { dependencies, development } = trainerEnvironment();
  const specs = [...dependencies, ...development];
  if (existsSync(RECEIPT) && readFileSync(RECEIPT, 'utf8') === specs.join('\n')) return;
  rmSync(PREFIX, { recursive: true, force: true });
  execFileSync('micromamba', [...createArguments(PREFIX, specs), '--quiet'], {
    stdio: 'inherit',
    env: { ...process.env, ...mambaVariables() },
  });
  writeFileSync(RECEIPT, specs.join('\n'));
}

export function runModule(
  module: string,
  args: string[],
  { python = TRAINER_PYTHON, cwd = TRAINER_PROCESS.cwd } = {},
): void {
  execFileSync(python, ['-m', module, ...args], {
    cwd,
    stdio: 'inherit',
    env: { ...TRAINER_PROCESS.env, ...process.env },
  });
}
