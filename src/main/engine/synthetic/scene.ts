import { createCanvas, type Canvas } from '@napi-rs/canvas';
import sharp from 'sharp';
import { boxAround, type Box } from '#core/geometry/box';
import { placeBox, placePoint, type Placement } from '#core/geometry/placement';
import { step, toRadians, type Point } from '#core/geometry/point';
import type { Random } from '#core/random';
import { mottle } from './brushes';
import type { GrownPlant } from './grow-plant';
import { paintPlant, type Palette } from './paint-plant';

/** Exactly where a drawn plant's parts are, in pixels. */
export interface PlantTruth {
  /** Main stem first, base first; a branch starts at its parent's node. */
  stems: Point[][];
  pods: Box[];
}

export interface LaidPlant {
  plant: GrownPlant;
  palette: Palette;
  /** From the plant's cm to the picture's pixels. */
  placement: Placement;
}

export const nodesOf = (plant: GrownPlant): Point[] => plant.stems.flatMap((stem) => stem.path);

export function truthOf({ plant, placement }: LaidPlant): PlantTruth {
  return {
    stems: plant.stems.map((stem) => stem.path.map((node) => placePoint(placement, node))),
    pods: plant.pods.map((pod) => {
      const axis = boxAround([pod.start, step(pod.start, pod.angleDeg, pod.lengthCm)], pod.angleDeg);
      return placeBox(placement, { ...axis, h: pod.widthCm + Math.abs(pod.bow) * pod.lengthCm });
    }),
  };
}

/** Paints the plants over a background, mottled and with their shadows. */
export function layPlants(canvas: Canvas, random: Random, plants: readonly LaidPlant[], pxPerCm: number): void {
  const layer = createCanvas(canvas.width, canvas.height);
  const brush = layer.getContext('2d');
  for (const { plant, palette, placement } of plants) {
    brush.resetTransform();
    brush.translate(...placement.origin);
    brush.rotate(toRadians(placement.angleDeg));
    brush.scale(placement.gain, placement.gain);
    paintPlant(brush, random, plant, palette);
  }
  mottle(brush, random, Math.max(1.2, pxPerCm * random.between(0.12, 0.5)), random.between(0.12, 0.5));
  const context = canvas.getContext('2d');
  context.save();
  const [x, y] = step([0, 0], random.between(0, 360), pxPerCm * random.between(0.1, 1.8));
  context.shadowColor = `rgba(4,6,16,${random.pick([0.1, 0.2, 0.3, 0.45, 0.6])})`;
  context.shadowOffsetX = x;
  context.shadowOffsetY = y;
  context.shadowBlur = pxPerCm * random.between(0.15, 1.3);
  context.drawImage(layer, 0, 0);
  context.restore();
}

export interface Camera {
  blurPx: number;
  /** The deviation of sensor noise, in levels of 255. */
  noise: number;
  quality: number;
}

/** The canvas as a camera would save it: softened by the lens, with sensor noise, as a JPEG. */
export async function photograph(canvas: Canvas, random: Random, camera: Camera): Promise<Buffer> {
  const { width, height } = canvas;
  const sharpened = sharp(canvas.data(), { raw: { width, height, channels: 4 } }).removeAlpha();
  const { buffer, byteOffset, length } = await sharpened
    .blur({ sigma: camera.blurPx, minAmplitude: 0.02 })
    .raw()
    .toBuffer();
  const pixels = new Uint8ClampedArray(buffer, byteOffset, length);
  const noise = Float32Array.from({ length: 4096 }, () => random.normal(0, camera.noise));
  for (let offset = 0; offset < length; offset += 3) {
    const grain = noise[Math.floor(random.next() * noise.length)];
    pixels[offset] += grain;
    pixels[offset + 1] += grain;
    pixels[offset + 2] += grain;
  }
  return sharp(pixels, { raw: { width, height, channels: 3 } })
    .jpeg({ quality: camera.quality })
    .toBuffer();
}
