import { execa } from 'execa';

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
  const child = execa(program, args, {
    cwd,
    env: { ...env, ...process.env, ...overrides },
    all: true,
    lines: true,
    buffer: { stdout: false },
    reject: false,
    // Out of Ctrl+C's reach, which would end it before it has saved its work.
    detached: watchesInput && process.platform !== 'win32',
    cleanup: !watchesInput,
  });
  const end = (): unknown => (watchesInput ? child.stdin.end() : child.kill());
  if (stop?.aborted) end();
  stop?.addEventListener('abort', end);
  for await (const line of child.iterable({ from: 'all' })) onLine?.(line);
  const { failed, exitCode, signal, stderr, cause } = await child;
  stop?.removeEventListener('abort', end);
  if (exitCode === undefined && signal === undefined) throw cause;
  // A program that runs out of memory is killed without a word.
  const complaints = [...stderr, signal ?? ''].map((line) => line.trim()).filter(Boolean);
  return { succeeded: !failed, complaints: complaints.slice(-LINES_KEPT) };
}
