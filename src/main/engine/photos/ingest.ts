import type { Size } from '../../../core/findings';
import { isIntact } from '../files/hashed-file';
import { writeWhole } from '../files/write-whole';
import { sha256 } from '../sha256';
import { photoFile, type StoredFile } from '../store/layout';
import type { PhotoFile } from './photo-file';
import { PhotoPixels } from './photo-pixels';
import { cachePreview } from './pictures';

export type Ingested = StoredFile &
  Size & {
    /** The project had no whole copy of it. */
    isWritten: boolean;
  };

/** Copies a photo into a project under its content's hash, once it has decoded whole. Cards get wiped, so the copy is flushed to disk. */
export async function ingest(folder: string, file: PhotoFile): Promise<Ingested> {
  const stored = { hash: sha256(file.bytes), format: file.format };
  const copy = photoFile(folder, stored);
  const isWritten = !(await isIntact(copy));
  if (isWritten) {
    await cachePreview(folder, stored, await PhotoPixels.decode(file));
    await writeWhole(copy.path, file.bytes);
  }
  return { ...stored, width: file.width, height: file.height, isWritten };
}
