import { isIntact } from '../files/hashed-file';
import { photoFile, type Ingested } from '../files/project-layout';
import { sha256 } from '../files/sha256';
import { writeWhole } from '../files/write-whole';
import type { PhotoFile } from '../vision/photo-file';
import { PhotoPixels } from '../vision/photo-pixels';
import { cachePreview } from './pictures';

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
