import { join } from 'node:path';
import type { PictureSize } from '#core/api/calls';
import type { Size } from '#core/photo-result';
import { Problem } from '#core/problem';
import type { HashedFile } from './hashed-file';

export const PROJECT_FILE = 'internode.sqlite';

export const backupFolder = (folder: string): string => join(folder, 'backups');

export interface StoredFile {
  /** SHA-256 of the content. */
  hash: string;
  format: string;
}

/** A project may come from anyone: what its database says must not lead outside its folder. */
function checked({ hash, format }: StoredFile): string {
  if (!/^[0-9a-f]{64}\.[a-z]+$/.test(`${hash}.${format}`)) throw new Problem('projectDamaged');
  return join(hash.slice(0, 2), hash);
}

export const photoPath = (folder: string, file: StoredFile): string =>
  join(folder, 'photos', `${checked(file)}.${file.format}`);
export const cachedPicturePath = (folder: string, file: StoredFile, size: PictureSize): string =>
  join(folder, 'cache', size, `${checked(file)}.jpeg`);

export const photoFile = (folder: string, file: StoredFile): HashedFile => ({
  path: photoPath(folder, file),
  hash: file.hash,
});

export type Ingested = StoredFile &
  Size & {
    /** The project had no whole copy of it. */
    isWritten: boolean;
  };

export function modelPath(folder: string, hash: string): string {
  if (!/^[0-9a-f]{64}$/.test(hash)) throw new Problem('projectDamaged');
  return join(folder, 'models', `${hash}.onnx`);
}
