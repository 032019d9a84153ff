import { spawnSync } from 'node:child_process';
import { CLI } from './command-line';

/** Runs the built command with no display. */
export function internode(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    env: { ...process.env, DISPLAY: '' },
    maxBuffer: 1e8,
  });
  return { status, stderr, ...(stdout.startsWith('{') && JSON.parse(stdout)) };
}
