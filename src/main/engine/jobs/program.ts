import { once } from 'node:events';
import { createInterface } from 'node:readline';
// Node's own cannot start a script on Windows, such as pyenv's python.bat.
import { spawn } from 'cross-spawn';

const LINES_KEPT = 40;

export interface Ending {
  succeeded: boolean;
  /** The last lines of its standard error. */
  complaints: string[];
}

export interface Running {
  cwd?: string;
  /** Variables that the person's own take precedence over. */
  env?: Record<string, string>;
  /** Variables that take precedence over the person's. */
  overrides?: Record<string, string>;
  /** Of either output. */
  onLine?: (line: string) => void;
  stop?: AbortSignal;
  /** It ends by itself once its input closes, as it also does if we are killed. Otherwise stopping kills it. */
  watchesInput?: boolean;
}

/** Runs a program to its end, line by line. Throws only if it cannot be started. */
export async function runProgram(program: string, args: readonly string[], running: Running): Promise<Ending> {
  const { cwd, env, overrides, onLine, stop, watchesInput = false } = running;
  const child = spawn(program, args, {
    cwd,
    env: { ...env, ...process.env, ...overrides },
    windowsHide: true,
    // Out of Ctrl+C's reach, which would end it before it has saved its work.
    detached: watchesInput && process.platform !== 'win32',
  });
  const complaints: string[] = [];
  createInterface(child.stdout).on('line', (line) => onLine?.(line));
  createInterface(child.stderr).on('line', (line) => {
    onLine?.(line);
    if (line.trim() !== '' && complaints.push(line.trim()) > LINES_KEPT) complaints.shift();
  });
  // It may have ended already.
  child.stdin.on('error', () => undefined);
  const end = (): unknown => (watchesInput ? child.stdin.end() : child.kill());
  if (stop?.aborted) end();
  stop?.addEventListener('abort', end);
  try {
    const [code, signal] = (await once(child, 'close')) as [number | null, string | null];
    // A program that runs out of memory is killed without a word.
    if (signal) complaints.push(signal);
    return { succeeded: code === 0, complaints };
  } finally {
    stop?.removeEventListener('abort', end);
  }
}
