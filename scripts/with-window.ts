// Runs the app (`app [arguments]`) or a Node script that drives it, after setting up Electron and a display.
import { spawnSync } from 'node:child_process';
import { electronExecutable, isRoot, withDisplay } from './set-up';

const [target, ...rest] = process.argv.slice(2);
try {
  const electron = electronExecutable();
  // Chromium's own sandbox cannot start as root.
  const app = [electron, '.', ...(isRoot ? ['--no-sandbox'] : [])];
  const [program, ...args] = withDisplay([...(target === 'app' ? app : [process.execPath, target]), ...rest]);
  const env = { ...process.env, INTERNODE_ELECTRON: electron, INTERNODE_NODE: process.execPath };
  process.exitCode = spawnSync(program, args, { stdio: 'inherit', env }).status ?? 1;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
