import { readFile } from 'node:fs/promises';
import sharp from 'sharp';
import type { PictureSize } from '#core/api/calls';
import { outcomeOf } from '#core/problem';
import { readHashed } from '../files/hashed-file';
import { cachedPicturePath, photoFile, type StoredFile } from '../files/project-layout';
import { writeWhole } from '../files/write-whole';
import { PhotoFile } from '../vision/photo-file';
import { PhotoPixels } from '../vision/photo-pixels';

const THUMBNAIL_SIDE = 360;

const END_OF_JPEG = Buffer.from([0xff, 0xd9]);

/** The cache is not flushed to disk, so a power cut can leave a picture in it cut short. */
async function isWholeJpeg(path: string): Promise<boolean> {
  const read = await outcomeOf(() => readFile(path));
  return 'value' in read && read.value.subarray(-END_OF_JPEG.length).equals(END_OF_JPEG);
}

const keep = (path: string, jpeg: Buffer): Promise<void> => writeWhole(path, jpeg, { flush: false });

export async function cachePreview(folder: string, stored: StoredFile, { overview }: PhotoPixels): Promise<void> {
  const picture = sharp(overview.pixels, { raw: { width: overview.width, height: overview.height, channels: 3 } });
  await keep(
    cachedPicturePath(folder, stored, 'preview'),
    await picture.jpeg({ quality: 88, optimiseCoding: false }).toBuffer(),
  );
}

/** A file that the window can show, made if the cache lacks it. */
export async function pictureFile(folder: string, stored: StoredFile, size: PictureSize): Promise<string> {
  const original = photoFile(folder, stored);
  if (size === 'full' && stored.format === 'jpeg') return readHashed(original).then(() => original.path);
  const path = cachedPicturePath(folder, stored, size);
  if (await isWholeJpeg(path)) return path;
  if (size === 'thumbnail') {
    const preview = sharp(await pictureFile(folder, stored, 'preview'));
    await keep(path, await preview.resize(THUMBNAIL_SIDE, THUMBNAIL_SIDE, { fit: 'inside' }).jpeg().toBuffer());
  } else {
    const file = await PhotoFile.stored(original);
    if (size === 'preview') await cachePreview(folder, stored, await PhotoPixels.decode(file));
    else await keep(path, await file.decode((picture) => picture.jpeg({ quality: 92 }).toBuffer()));
  }
  return path;
}
