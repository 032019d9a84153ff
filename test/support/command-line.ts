import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { PhotoReport, Report } from '#core/reports/photo-report';

export const CLI = join(import.meta.dirname, '..', '..', 'out', 'main', 'cli.js');
/** For what takes long to draw or to train. */
export const CACHE = join(import.meta.dirname, '..', '..', '.cache', 'bench');

export function internode(...args: string[]): string {
  return execFileSync(process.execPath, [CLI, ...args], { encoding: 'utf8', maxBuffer: 1e9, stdio: 'pipe' });
}

/** Every score goes through the built command, as a user's photos do. */
export const measured = (...args: string[]): PhotoReport[] =>
  (JSON.parse(internode('measure', ...args)) as Report).photos;

export async function inScratch<T>(work: (folder: string) => T | Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'internode-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
