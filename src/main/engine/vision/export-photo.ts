import sharp from 'sharp';
import { augmentPixels, type Augmentation } from '#core/dataset/augment';
import { bareJpeg } from '#core/dataset/bare-jpeg';
import type { HashedFile } from '../files/hashed-file';
import { PhotoFile } from './photo-file';

const JPEG = { quality: 95, chromaSubsampling: '4:4:4' };

/** What is lossless stays so, as PNG, which every trainer reads. */
export const exportedEnding = (format: string): string => (format === 'png' || format === 'tiff' ? '.png' : '.jpg');

/** The photo upright and with no metadata, so with no position and no orientation for readers to disagree on. */
export async function exportedPhoto(stored: HashedFile): Promise<Buffer> {
  const file = await PhotoFile.stored(stored);
  const pieces = file.format === 'jpeg' && file.orientation === 1 ? bareJpeg(file.bytes) : undefined;
  if (pieces) return Buffer.concat(pieces);
  return file.decode((picture) =>
    (exportedEnding(file.format) === '.png' ? picture.png() : picture.jpeg(JPEG)).toBuffer(),
  );
}

/** A JPEG. Runs in a worker. */
export async function augmentedPhoto({
  stored,
  augmentation,
}: {
  stored: HashedFile;
  augmentation: Augmentation;
}): Promise<Uint8Array> {
  const file = await PhotoFile.stored(stored);
  const { flip } = augmentation;
  const pixels = await file.decode((picture) =>
    picture
      .flop(flip === 'horizontal')
      .flip(flip === 'vertical')
      .raw({ depth: 'uchar' })
      .toBuffer(),
  );
  const copy = augmentPixels({ pixels, width: file.width, height: file.height }, augmentation);
  return sharp(copy.pixels, { raw: { width: copy.width, height: copy.height, channels: 3 }, limitInputPixels: false })
    .jpeg(JPEG)
    .toBuffer();
}
