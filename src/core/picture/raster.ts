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
  const { pixels: from, width: fromWidth, height: fromHeight } = source;
  const [stepX, stepY] = placePoint({ ...placement, origin: [0, 0] }, [1, 0]);
  // In whole numbers, 65,536 to a pixel and from the first pixel's centre, as this loop runs for all that a network sees.
  const alongX = Math.round(stepX * 65536) | 0;
  const alongY = Math.round(stepY * squeeze * 65536) | 0;
  const endX = (fromWidth << 16) - 32768;
  const endY = (fromHeight << 16) - 32768;
  for (let row = 0; row < height; row++) {
    const start = placePoint(placement, [0.5, row + 0.5]);
    let x = ((start[0] - 0.5) * 65536) | 0;
    let y = ((start[1] * squeeze - 0.5) * 65536) | 0;
    for (
      let out = row * width * 3, end = out + width * 3;
      out < end;
      out += 3, x = (x + alongX) | 0, y = (y + alongY) | 0
    ) {
      if (x < -32768 || y < -32768 || x > endX || y > endY) continue;
      const left = x < 0 ? 0 : x >> 16;
      const top = y < 0 ? 0 : y >> 16;
      const right = x < 0 || left === fromWidth - 1 ? 0 : (x >> 8) & 255;
      const down = y < 0 || top === fromHeight - 1 ? 0 : (y >> 8) & 255;
      const a = (top * fromWidth + left) * 3;
      const b = right === 0 ? a : a + 3;
      const c = down === 0 ? a : a + fromWidth * 3;
      const d = c + b - a;
      const shareD = right * down;
      const shareC = (down << 8) - shareD;
      const shareB = (right << 8) - shareD;
      const shareA = 65536 - shareB - shareC - shareD;
      pixels[out] = (from[a] * shareA + from[b] * shareB + from[c] * shareC + from[d] * shareD + 32768) >> 16;
      pixels[out + 1] =
        (from[a + 1] * shareA + from[b + 1] * shareB + from[c + 1] * shareC + from[d + 1] * shareD + 32768) >> 16;
      pixels[out + 2] =
        (from[a + 2] * shareA + from[b + 2] * shareB + from[c + 2] * shareC + from[d + 2] * shareD + 32768) >> 16;
    }
  }
  return { pixels, width, height };
}

export function upsideDown({ pixels, width, height }: Raster): Raster {
  const flipped = new Uint8Array(pixels.length);
  for (let row = 0; row < height; row++)
    flipped.set(pixels.subarray(row * width * 3, (row + 1) * width * 3), (height - 1 - row) * width * 3);
  return { pixels: flipped, width, height };
}
