import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI } from './command-line';

/** On Windows `kill` ends a process outright, so there it is told to raise the event that Ctrl+C raises. */
const RELAY = `data:text/javascript,process.once('message', () => process.emit('SIGINT'))`;

/** Starts the built command. `pressCtrlC` gives its exit status and signal. */
export function interruptible(...args) {
  const isWindows = process.platform === 'win32';
  const child = isWindows
    ? spawn(process.execPath, ['--import', RELAY, CLI, ...args], { stdio: ['ignore', 'ignore', 'ignore', 'ipc'] })
    : spawn(process.execPath, [CLI, ...args], { stdio: 'ignore' });
  return {
    pressCtrlC() {
      if (isWindows) child.send('');
      else child.kill('SIGINT');
      return once(child, 'exit');
    },
  };
}
