import { clamp } from '../numbers';
import type { Raster } from '../picture/raster';

const WHOLE = 2048;

/** For each new pixel along a side: the two old ones that it lies between, and the second's share of `WHOLE`. */
function blendsAlong(from: number, to: number): number[][] {
  return Array.from({ length: to }, (_, index) => {
    const place = Math.fround(((index + 0.5) * from) / to - 0.5);
    const first = Math.floor(place);
    return [clamp(first, 0, from - 1), Math.min(first + 1, from - 1), Math.round((place - first) * WHOLE)];
  });
}

/** Bilinear with no smoothing, rounded as OpenCV rounds: the very pixels that YOLO's own code shows its network. */
export function yoloResize({ pixels: from, ...size }: Raster, width: number, height: number): Raster {
  const pixels = new Uint8Array(width * height * 3);
  const columns = blendsAlong(size.width, width);
  let out = 0;
  for (const [upper, lower, down] of blendsAlong(size.height, height)) {
    const [above, below] = [upper * size.width * 3, lower * size.width * 3];
    for (const column of columns) {
      const right = column[2];
      for (let a = 3 * column[0], b = 3 * column[1], end = out + 3; out < end; out++, a++, b++) {
        const top = (from[above + a] * (WHOLE - right) + from[above + b] * right) >> 4;
        const bottom = (from[below + a] * (WHOLE - right) + from[below + b] * right) >> 4;
        pixels[out] = ((((WHOLE - down) * top) >> 16) + ((down * bottom) >> 16) + 2) >> 2;
      }
    }
  }
  return { pixels, width, height };
}
