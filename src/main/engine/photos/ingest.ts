import { existsSync } from 'node:fs';
import type { Size } from '../../../core/findings';
import { photoPath, type StoredFile } from '../store/layout';
import { writeWhole } from '../write-whole';
import type { PhotoFile } from './photo-file';
import { PhotoPixels } from './photo-pixels';
import { cachePreview } from './pictures';
import { sha256 } from '../sha256';

export type Ingested = StoredFile & Size;

/** Copies a photo into a project under its content's hash, once it has decoded whole. Cards get wiped, so the copy is flushed to disk. */
export async function ingest(folder: string, file: PhotoFile): Promise<Ingested & { isNew: boolean }> {
  const stored = { hash: sha256(file.bytes), format: file.format };
  const path = photoPath(folder, stored);
  const isNew = !existsSync(path);
  if (isNew) {
    await cachePreview(folder, stored, await PhotoPixels.decode(file));
    await writeWhole(path, file.bytes);
  }
  return { ...stored, width: file.width, height: file.height, isNew };
}
