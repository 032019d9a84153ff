import { createCanvas, type Canvas, type SKRSContext2D } from '@napi-rs/canvas';
import { headingDeg, step, type Point } from '#core/geometry/point';
import { Random } from '#core/random';

export type Brush = SKRSContext2D;

/** Fills a band of changing width along a path. `shift` moves it sideways, in widths. */
export function fillBand(
  brush: Brush,
  path: readonly Point[],
  widths: readonly number[],
  style: string,
  thickness = 1,
  shift = 0,
): void {
  const edge = (side: number): Point[] =>
    path.map((point, index) => {
      const heading = headingDeg(path[Math.max(0, index - 1)], path[Math.min(path.length - 1, index + 1)]);
      return step(point, heading + 90, widths[index] * (shift + (side * thickness) / 2));
    });
  brush.beginPath();
  for (const [x, y] of [...edge(1), ...edge(-1).reverse()]) brush.lineTo(x, y);
  brush.fillStyle = style;
  brush.fill();
}

export function fillEllipse(
  brush: Brush,
  [x, y]: Point,
  radiusX: number,
  radiusY: number,
  angleRad: number,
  style: string,
): void {
  brush.beginPath();
  brush.ellipse(x, y, radiusX, radiusY, angleRad, 0, 2 * Math.PI);
  brush.fillStyle = style;
  brush.fill();
}

const GRAIN_SIDE = 256;
let grain: Canvas | undefined;

/** A tile of black and white specks of random opacity. */
function grainTile(): Canvas {
  if (grain) return grain;
  const random = new Random(1);
  grain = createCanvas(GRAIN_SIDE, GRAIN_SIDE);
  const pixels = grain.getContext('2d').createImageData(GRAIN_SIDE, GRAIN_SIDE);
  for (let offset = 0; offset < pixels.data.length; offset += 4) {
    const value = random.normal(-0.1, 0.4);
    pixels.data.fill(value > 0 ? 235 : 0, offset, offset + 3);
    pixels.data[offset + 3] = 255 * Math.abs(value);
  }
  grain.getContext('2d').putImageData(pixels, 0, 0);
  return grain;
}

/** Mottles what is already painted with specks of about `speckPx`. */
export function mottle(brush: Brush, random: Random, speckPx: number, strength: number): void {
  const side = GRAIN_SIDE * speckPx;
  const [left, top] = [-random.between(0, side), -random.between(0, side)];
  brush.save();
  brush.resetTransform();
  brush.globalCompositeOperation = 'source-atop';
  brush.globalAlpha = strength;
  for (let y = top; y < brush.canvas.height; y += side) {
    for (let x = left; x < brush.canvas.width; x += side) brush.drawImage(grainTile(), x, y, side, side);
  }
  brush.restore();
}
