// The scale card under a tilted camera. Lengths are taken between the true nodes, so that only the scale is scored.
import { loadImage } from '@napi-rs/canvas';
import sharp from 'sharp';
import { chordLength, pathLength } from '#core/geometry/path';
import type { Point } from '#core/geometry/point';
import { clamp, mean } from '#core/numbers';
import { CARD, CARD_EDGE, cardSvg } from '#core/scale/card';
import { levelStems } from '#core/scale/level-plant';
import { scaleOf } from '#core/scale/scale';
import { PhotoFile } from '../../src/main/engine/vision/photo-file';
import { PhotoPixels } from '../../src/main/engine/vision/photo-pixels';
import { findMarks } from '../../src/main/engine/vision/pipeline/find-marks';
import { Scene } from './scene';

const WIDTHS_MM = { 'Large card': 160, Tag: 76 };
const TILTS_DEG = [0, 8, 16, 25];

/** Where the disc would lie, but whole in the frame. */
export async function layCard(scene: Scene, widthMm: number): Promise<void> {
  const paperCm = (widthMm / 10) * (1 + 2 * CARD_EDGE);
  const print = await sharp(Buffer.from(cardSvg(widthMm)), { density: 200 })
    .resize(Math.round(2 * paperCm * scene.pxPerCm))
    .linear(0.82, 25)
    .png()
    .toBuffer();
  const image = await loadImage(print);
  const room = 0.65 * paperCm * scene.pxPerCm;
  const [x, y] = scene.photo.discCentre;
  const place: Point = [clamp(x, room, scene.canvas.width - room), clamp(y, room, scene.canvas.height - room)];
  const heightCm = (widthMm / 10) * (CARD.height + 2 * CARD_EDGE);
  scene.at(place, scene.random.between(0, 360), (brush) =>
    brush.drawImage(image, -paperCm / 2, -heightCm / 2, paperCm, heightCm),
  );
}

/** The worst of the errors in the height and in the stems' lengths, in percent. Nothing, if the card is not found. */
export async function cardErrorPct(scene: Scene, widthMm: number, tiltDeg: number): Promise<number | undefined> {
  await layCard(scene, widthMm);
  const { picture, seen } = scene.tilted(tiltDeg, scene.random.between(0, 360));
  const file = await PhotoFile.of(await picture.blur(0.7).jpeg({ quality: 88 }).toBuffer());
  const { card, pxPerCm } = scaleOf(await findMarks(await PhotoPixels.decode(file)), {});
  if (!card || !pxPerCm) return undefined;
  const stems = levelStems(
    scene.stems.map((stem) => stem.map(seen)),
    card,
  );
  const ratios = [
    chordLength(stems[0]) / chordLength(scene.stems[0]),
    ...stems.map((stem, at) => pathLength(stem) / pathLength(scene.stems[at])),
  ];
  return 100 * Math.max(...ratios.map((ratio) => Math.abs((ratio * scene.pxPerCm) / pxPerCm - 1)));
}

export async function cardFigures({ plants }: { plants: number }): Promise<object> {
  const copiers = await Promise.all(Array.from({ length: plants }, (_, seed) => Scene.copier(seed)));
  const figures: Record<string, object> = {};
  for (const [name, widthMm] of Object.entries(WIDTHS_MM)) {
    const errors = [];
    for (const tiltDeg of TILTS_DEG)
      for (const copy of copiers) errors.push(await cardErrorPct(copy(tiltDeg), widthMm, tiltDeg));
    const found = errors.filter((error) => error !== undefined);
    figures[name] = {
      photos: errors.length,
      found: found.length,
      meanErrorPct: mean(found),
      worstErrorPct: Math.max(...found),
    };
  }
  console.table(figures);
  return figures;
}
