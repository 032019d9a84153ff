import { existsSync } from 'node:fs';
import sharp from 'sharp';
import type { PictureSize } from '../../../core/api';
import { cachedPicturePath, photoPath, type StoredFile } from '../store/layout';
import { writeWhole } from '../write-whole';
import { PhotoFile } from './photo-file';
import { PhotoPixels } from './photo-pixels';

const THUMBNAIL_SIDE = 360;

const keep = (path: string, jpeg: Buffer): Promise<void> => writeWhole(path, jpeg, { fsync: false });

export async function cachePreview(folder: string, stored: StoredFile, { overview }: PhotoPixels): Promise<void> {
  const picture = sharp(overview.pixels, { raw: { width: overview.width, height: overview.height, channels: 3 } });
  await keep(
    cachedPicturePath(folder, stored, 'preview'),
    await picture.jpeg({ quality: 88, optimiseCoding: false }).toBuffer(),
  );
}

/** A file that the window can show, made if the cache lacks it. */
export async function pictureFile(folder: string, stored: StoredFile, size: PictureSize): Promise<string> {
  const original = photoPath(folder, stored);
  if (size === 'full' && stored.format === 'jpeg') return original;
  const path = cachedPicturePath(folder, stored, size);
  if (existsSync(path)) return path;
  if (size === 'thumbnail') {
    const preview = sharp(await pictureFile(folder, stored, 'preview'));
    await keep(path, await preview.resize(THUMBNAIL_SIDE, THUMBNAIL_SIDE, { fit: 'inside' }).jpeg().toBuffer());
  } else {
    const file = await PhotoFile.read(original);
    if (size === 'preview') await cachePreview(folder, stored, await PhotoPixels.decode(file));
    else await keep(path, await file.decode((picture) => picture.jpeg({ quality: 92 }).toBuffer()));
  }
  return path;
}
