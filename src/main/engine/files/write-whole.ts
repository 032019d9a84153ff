import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { chmod, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import stubborn from 'stubborn-fs';

/** On Windows, a virus scanner holds on to what has just been written. */
const PATIENCE = { timeout: 10_000 };
export const move = stubborn.retry.rename(PATIENCE);
export const moveSync = stubborn.retry.renameSync(PATIENCE);

/** Windows refuses to make a drive's root, though it is there. */
export function makeFolder(path: string): void {
  if (!existsSync(path)) mkdirSync(path, { recursive: true });
}

/**
 * The one way to write a file: it is whole, or this throws and what was there stays. Its folder is made.
 * What can be made again need not be flushed to disk.
 */
export async function writeWhole(
  path: string,
  data: string | Uint8Array | AsyncIterable<Uint8Array>,
  { flush = true } = {},
): Promise<void> {
  const old = await stat(path).catch(() => undefined);
  // A device or a pipe must not be replaced.
  if (old && !old.isFile()) return writeFile(path, data);
  const target = old ? await realpath(path) : path;
  makeFolder(dirname(target));
  const draft = join(dirname(target), `.internode-${randomUUID()}.tmp`);
  try {
    await writeFile(draft, data, { flag: 'wx', flush });
    if (old) await chmod(draft, old.mode);
    await move(draft, target);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}
