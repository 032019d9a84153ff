import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

/** Writes a file whole or not at all, making its folder. What can be made again need not be flushed to disk. */
export async function writeWhole(path: string, data: string | Buffer, { fsync = true } = {}): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, data, { fsync });
}
