import { placePoint, type Placement } from '../geometry/placement';

/** Rows of RGB bytes. Pixel (0, 0) covers the square from (0, 0) to (1, 1). */
export interface Raster {
  pixels: Uint8Array;
  width: number;
  height: number;
}

/** What the networks are shown past a photo's edge and through its transparent parts, as in their training. */
export const OUTSIDE_GREY = 114;

/** One channel between pixel centres. The point must be inside the raster. */
export function sampleChannel({ pixels, width, height }: Raster, x: number, y: number, channel: number): number {
  const left = Math.max(0, Math.min(width - 2, Math.floor(x - 0.5)));
  const top = Math.max(0, Math.min(height - 2, Math.floor(y - 0.5)));
  const [right, down] = [x - 0.5 - left, y - 0.5 - top];
  const upper = (top * width + left) * 3 + channel;
  const lower = upper + width * 3;
  return (
    (pixels[upper] * (1 - right) + pixels[upper + 3] * right) * (1 - down) +
    (pixels[lower] * (1 - right) + pixels[lower + 3] * right) * down
  );
}

/**
 * A window whose pixels lie in `source` by `placement`, sampled bilinearly. `squeeze` corrects for a source whose
 * height was rounded differently from its width.
 */
export function resample(source: Raster, placement: Placement, width: number, height: number, squeeze = 1): Raster {
  const pixels = new Uint8Array(width * height * 3).fill(OUTSIDE_GREY);
  const from = source.pixels;
  const [startX, startY] = placePoint(placement, [0.5, 0.5]);
  const [stepX, stepY] = placePoint({ ...placement, origin: [0, 0] }, [1, 0]);
  const [lastX, lastY] = [source.width - 1, source.height - 1];
  // Written out in whole numbers, as this loop runs for every pixel that a network sees.
  for (let row = 0, out = 0; row < height; row++) {
    for (let column = 0; column < width; column++, out += 3) {
      const x = startX + column * stepX - row * stepY;
      const y = (startY + column * stepY + row * stepX) * squeeze;
      if (x < 0 || y < 0 || x > source.width || y > source.height) continue;
      const fineX = Math.max(0, (x * 256 - 128) | 0);
      const fineY = Math.max(0, (y * 256 - 128) | 0);
      const right = fineX & 255;
      const down = fineY & 255;
      const across = fineX >> 8 < lastX ? 3 : 0;
      const upper = ((fineY >> 8) * source.width + (fineX >> 8)) * 3;
      const lower = fineY >> 8 < lastY ? upper + source.width * 3 : upper;
      for (let channel = 0; channel < 3; channel++) {
        const above = from[upper + channel] * (256 - right) + from[upper + across + channel] * right;
        const below = from[lower + channel] * (256 - right) + from[lower + across + channel] * right;
        pixels[out + channel] = (above * (256 - down) + below * down + 32768) >> 16;
      }
    }
  }
  return { pixels, width, height };
}
