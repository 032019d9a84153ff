import { readFile, stat } from 'node:fs/promises';
import sharp, { type Metadata, type Sharp } from 'sharp';
import type { Size } from '#core/photo-result';
import { OUTSIDE_GREY } from '#core/picture/raster';
import { Problem } from '#core/problem';
import { readHashed, type HashedFile } from '../files/hashed-file';
import { decodeHeic } from './heic';

const MOST_MEGAPIXELS = 250;
export const MOST_MEGABYTES = 1000;
const SMALLEST_SIDE = 16;
const FORMATS = ['jpeg', 'png', 'tiff', 'webp', 'heic'] as const;
export type PhotoFormat = (typeof FORMATS)[number];

/** Quirks of real cameras that leave every pixel as it should be. Any other warning means a damaged picture. */
const HARMLESS_WARNING = /Invalid SOS parameters|unknown JFIF revision|data: \d{1,2} extraneous bytes/;

// Each photo is read once, and work is spread over photos, not within one.
sharp.cache(false);
sharp.concurrency(1);

const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

function decodingProblem(error: unknown): Problem {
  const reason = reasonOf(error);
  if (/(insufficient|out of) memory|unable to (allocate|create thread)/i.test(reason))
    return new Problem('outOfMemory');
  if (/unsupported image format/.test(reason)) return new Problem('notAPhoto');
  if (/premature end of (JPEG|input)|truncated|end of stream|not enough data/i.test(reason))
    return new Problem('photoTruncated');
  return new Problem('photoDamaged', { reason: reason.split('\n')[0] });
}

/** A photo's bytes, checked as far as its header. Its size is that of the upright picture. */
export class PhotoFile implements Size {
  readonly width: number;
  readonly height: number;
  /** EXIF orientation, 1 to 8. */
  readonly orientation: number;
  private failOn: 'warning' | 'error';
  /** A HEIC can only be decoded whole, so that is done once. */
  private whole?: ReturnType<typeof decodeHeic>;

  private constructor(
    readonly bytes: Buffer,
    readonly format: PhotoFormat,
    metadata: Metadata,
  ) {
    ({ width: this.width, height: this.height } = metadata.autoOrient);
    // libjpeg only warns of damaged pixels. The other decoders warn of harmless things, such as a tag that they do not know.
    this.failOn = format === 'jpeg' ? 'warning' : 'error';
    this.orientation = metadata.orientation ?? 1;
  }

  static async read(path: string): Promise<PhotoFile> {
    const { size } = await stat(path);
    if (size === 0) throw new Problem('emptyFile');
    if (size > MOST_MEGABYTES * 1e6) throw new Problem('fileTooLarge', { limit: MOST_MEGABYTES });
    return PhotoFile.of(await readFile(path));
  }

  /** A project's photo, which is checked against its hash. */
  static async stored(file: HashedFile): Promise<PhotoFile> {
    return PhotoFile.of(await readHashed(file));
  }

  static async of(bytes: Buffer): Promise<PhotoFile> {
    const metadata = await sharp(bytes, { limitInputPixels: false, failOn: 'error' })
      .metadata()
      .catch((error: unknown) => {
        // A TIFF keeps its directory at its end, so one cut short is not even known for a TIFF.
        throw /^(II\*|MM.\*)/s.test(bytes.toString('latin1', 0, 4))
          ? new Problem('photoTruncated')
          : decodingProblem(error);
      });
    const name = metadata.format === 'heif' ? (metadata.compression === 'hevc' ? 'heic' : 'avif') : metadata.format;
    const format = FORMATS.find((known) => known === name);
    if (!format) throw new Problem('photoFormat', { format: name.toUpperCase() });
    if (metadata.width * metadata.height > MOST_MEGAPIXELS * 1e6)
      throw new Problem('photoTooLarge', { limit: MOST_MEGAPIXELS });
    if (Math.min(metadata.width, metadata.height) < SMALLEST_SIDE)
      throw new Problem('photoTooSmall', { limit: SMALLEST_SIDE });
    return new PhotoFile(bytes, format, metadata);
  }

  private async open(): Promise<Sharp> {
    if (this.format !== 'heic') return sharp(this.bytes, { autoOrient: true, failOn: this.failOn });
    const { pixels, width, height } = await (this.whole ??= decodeHeic(this.bytes));
    return sharp(pixels, { raw: { width, height, channels: 3 } });
  }

  /** Decodes the picture, upright and as 8-bit sRGB with no alpha, through the steps that `finish` adds. */
  async decode<T>(finish: (picture: Sharp) => Promise<T>): Promise<T> {
    const picture = await this.open();
    try {
      return await finish(
        picture.flatten({ background: { r: OUTSIDE_GREY, g: OUTSIDE_GREY, b: OUTSIDE_GREY } }).toColourspace('srgb'),
      );
    } catch (error) {
      if (this.failOn === 'error' || !HARMLESS_WARNING.test(reasonOf(error))) throw decodingProblem(error);
      this.failOn = 'error';
      return this.decode(finish);
    }
  }
}
