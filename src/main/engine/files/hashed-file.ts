import { readFile } from 'node:fs/promises';
import { outcomeOf, Problem, problemOf } from '#core/problem';
import { sha256 } from './sha256';

/** A file in a project, which is named by its content's SHA-256. */
export interface HashedFile {
  path: string;
  hash: string;
}

/** Its bytes, if they are still those that were stored. */
export async function readHashed({ path, hash }: HashedFile): Promise<Buffer> {
  const bytes = await readFile(path).catch((error: unknown) => {
    throw problemOf(error).code === 'missing' ? new Problem('storedMissing') : error;
  });
  if (sha256(bytes) !== hash) throw new Problem('storedDamaged');
  return bytes;
}

export const isIntact = async (file: HashedFile): Promise<boolean> =>
  'value' in (await outcomeOf(() => readHashed(file)));
