import assert from 'node:assert/strict';
import spawn from 'cross-spawn';

/** Runs a command, which on Windows may be a batch file, and gives its standard output. Throws if it fails. */
export function runCommand([program, ...args]: string[], env: Record<string, string> = {}): string {
  const { status, stdout, stderr, error } = spawn.sync(program, args, {
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  assert.equal(status, 0, `${args.join(' ')}\n${error?.message ?? stderr}`);
  return stdout;
}
