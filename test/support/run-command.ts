import { execaSync } from 'execa';

/** Runs a command, which on Windows may be a batch file, and gives its standard output. Throws if it fails. */
export const runCommand = ([program, ...args]: string[], env: Record<string, string> = {}): string =>
  execaSync(program, args, { env, stripFinalNewline: false }).stdout;
