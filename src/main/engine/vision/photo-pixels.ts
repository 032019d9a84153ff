import sharp, { type Sharp } from 'sharp';
import { boxAround } from '#core/geometry/box';
import { placePoint, type Placement } from '#core/geometry/placement';
import type { Point } from '#core/geometry/point';
import { clamp } from '#core/numbers';
import { resample, type Raster } from '#core/picture/raster';
import type { PhotoFile } from './photo-file';

/** sharp lets libjpeg skip detail only from a threefold reduction on, which halves the decoding time. */
const FAST_REDUCTION = 3;
const SMALLEST_OVERVIEW = 800;
const LARGEST_OVERVIEW = 1400;
/** The overview serves a window if it has this share of the detail wanted. */
const ENOUGH_DETAIL = 0.7;
/** Bilinear sampling shrinks by this much before it aliases. */
const SAFE_SHRINK = 1.3;

async function toRaster(picture: Sharp): Promise<Raster> {
  const { data, info } = await picture.raw({ depth: 'uchar' }).toBuffer({ resolveWithObject: true });
  return { pixels: data, width: info.width, height: info.height };
}

export const decodeAt = (file: PhotoFile, width: number, height: number): Promise<Raster> =>
  file.decode((picture) => toRaster(picture.resize(width, height, { fit: 'fill' })));

const decoded = new WeakMap<PhotoFile, PhotoPixels>();

/** A photo decoded once at a reduced size. Windows come from that overview, or from the file where it is too coarse. */
export class PhotoPixels {
  private constructor(
    readonly file: PhotoFile,
    readonly overview: Raster,
  ) {}

  /** A file that is imported and measured in one go is decoded once for both. */
  static async decode(file: PhotoFile): Promise<PhotoPixels> {
    const known = decoded.get(file);
    if (known) return known;
    const longSide = Math.max(file.width, file.height);
    const reduction = Math.max(
      longSide >= FAST_REDUCTION * SMALLEST_OVERVIEW ? FAST_REDUCTION : 1,
      longSide / LARGEST_OVERVIEW,
    );
    const [width, height] = [file.width, file.height].map((side) => Math.max(2, Math.floor(side / reduction)));
    const pixels = new PhotoPixels(file, await decodeAt(file, width, height));
    decoded.set(file, pixels);
    return pixels;
  }

  /** From the overview's pixels to the photo's. */
  get overviewPlacement(): Placement {
    return { origin: [0, 0], angleDeg: 0, gain: this.file.width / this.overview.width };
  }

  /** A picture of the given size, whose pixels lie in the photo by `placement`. */
  async window(placement: Placement, width: number, height: number): Promise<Raster> {
    const { file, overview } = this;
    const fromOverview = this.overviewPlacement.gain * ENOUGH_DETAIL <= Math.max(1, placement.gain);
    const source = fromOverview ? overview : file;
    const [perX, perY] = [source.width / file.width, source.height / file.height];
    const shrink = placement.gain * perX;
    if (fromOverview && shrink <= SAFE_SHRINK) {
      return resample(
        overview,
        { ...placement, origin: [placement.origin[0] * perX, placement.origin[1] * perX], gain: shrink },
        width,
        height,
        perY / perX,
      );
    }

    const corners: Point[] = [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ];
    const hull = boxAround(
      corners.map((corner) => placePoint(placement, corner)),
      0,
      2 * placement.gain,
    );
    const left = clamp(Math.floor((hull.cx - hull.w / 2) * perX), 0, source.width - 1);
    const top = clamp(Math.floor((hull.cy - hull.h / 2) * perY), 0, source.height - 1);
    const region = {
      left,
      top,
      width: clamp(Math.ceil((hull.cx + hull.w / 2) * perX) - left, 1, source.width - left),
      height: clamp(Math.ceil((hull.cy + hull.h / 2) * perY) - top, 1, source.height - top),
    };
    const [partWidth, partHeight] = [region.width, region.height].map((side) => Math.ceil(side / Math.max(1, shrink)));
    const cut = (picture: Sharp): Promise<Raster> =>
      toRaster(picture.extract(region).resize(partWidth, partHeight, { fit: 'fill' }));
    const part = await (fromOverview
      ? cut(sharp(overview.pixels, { raw: { width: overview.width, height: overview.height, channels: 3 } }))
      : file.decode(cut));
    const [gainX, gainY] = [(perX * partWidth) / region.width, (perY * partHeight) / region.height];
    const origin: Point = [(placement.origin[0] - left / perX) * gainX, (placement.origin[1] - top / perY) * gainX];
    return resample(part, { ...placement, origin, gain: placement.gain * gainX }, width, height, gainY / gainX);
  }
}
