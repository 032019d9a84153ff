import { createCanvas, type Canvas } from '@napi-rs/canvas';
import { boxAround, centreOf } from '#core/geometry/box';
import { placementThrough } from '#core/geometry/placement';
import { step, type Point } from '#core/geometry/point';
import { Random } from '#core/random';
import { vary } from './colour';
import { fieldHabit, growPlant, labHabit, type GrownPlant } from './grow-plant';
import { anywhere, paintSurface } from './paint-background';
import { LAB_BENCHES } from './paint-benches';
import { RIPE_PALETTES, UNRIPE_PALETTES, type Palette } from './paint-plant';
import { paintDisc, paintRuler, paintTag } from './paint-props';
import { layPlants, nodesOf, photograph, truthOf, type LaidPlant, type PlantTruth } from './scene';

export interface TrainingScene {
  jpeg: Buffer;
  plants: PlantTruth[];
}

interface Crop {
  onBench: boolean;
  palette: Palette;
  grow: () => GrownPlant;
}

function chooseCrop(random: Random): Crop {
  const onBench = random.chance(0.7);
  const { stem, pod, oddPod, root } = random.pick(onBench || random.chance(0.45) ? RIPE_PALETTES : UNRIPE_PALETTES);
  const palette = { stem: vary(random, stem, 0.15), pod: vary(random, pod, 0.15), oddPod, root };
  return { onBench, palette, grow: () => growPlant(random, onBench ? labHabit(random) : fieldHabit(random)) };
}

function paintBackdrop(canvas: Canvas, random: Random, onBench: boolean, pxPerCm: number): void {
  const brush = canvas.getContext('2d');
  (onBench && random.chance(0.88) ? random.pick(LAB_BENCHES) : paintSurface)(brush, random, pxPerCm);
  if (random.chance(0.3)) paintDisc(brush, random, anywhere(brush, random), pxPerCm * random.between(2.5, 10));
  if (random.chance(0.3)) paintTag(brush, random, anywhere(brush, random), pxPerCm);
  if (random.chance(0.18)) paintRuler(brush, random, anywhere(brush, random), pxPerCm);
}

/** An empty bench, for the trainer to lay real plants on. */
export async function drawBackdrop(seed: number): Promise<TrainingScene> {
  const random = new Random(seed);
  const canvas = createCanvas(704, 352);
  paintBackdrop(canvas, random, true, random.between(4, 12));
  return {
    jpeg: await photograph(canvas, random, {
      blurPx: random.between(0.3, 0.8),
      noise: random.between(0, 3),
      quality: 90,
    }),
    plants: [],
  };
}

async function finish(
  canvas: Canvas,
  random: Random,
  crop: Crop,
  plants: LaidPlant[],
  pxPerCm: number,
): Promise<TrainingScene> {
  paintBackdrop(canvas, random, crop.onBench, pxPerCm);
  layPlants(canvas, random, plants, pxPerCm);
  const camera = {
    blurPx: random.between(0.3, crop.onBench ? 0.6 : 0.9),
    noise: random.between(0, 3),
    quality: random.integer(70, 95),
  };
  return { jpeg: await photograph(canvas, random, camera), plants: plants.map(truthOf) };
}

/** One plant along x that fills the picture, sometimes with a neighbour reaching in: what the detector sees. */
export function drawCloseScene(seed: number): Promise<TrainingScene> {
  const random = new Random(seed);
  const crop = chooseCrop(random);
  const plant = crop.grow();
  const extent = boxAround(nodesOf(plant), 0);
  const pxPerCm = 560 / Math.max(extent.w, extent.h);
  const canvas = createCanvas(768, Math.round(extent.h * pxPerCm + 200));
  const middle: Point = [canvas.width / 2, canvas.height / 2];
  const plants = [{ plant, palette: crop.palette, placement: placementThrough(centreOf(extent), middle, 0, pxPerCm) }];
  if (!crop.onBench && random.chance(0.15)) {
    const beside = step(middle, random.sign() * 90, (extent.h * pxPerCm) / 2 + random.between(70, 150));
    plants.push({
      plant: crop.grow(),
      palette: crop.palette,
      placement: placementThrough(centreOf(extent), beside, random.normal(0, 5), pxPerCm),
    });
  }
  return finish(canvas, random, crop, plants, pxPerCm);
}

/** A whole frame with none to four plants side by side, near or far, at any angle: what the plant finder sees. */
export function drawWideScene(seed: number): Promise<TrainingScene> {
  const random = new Random(seed);
  const crop = chooseCrop(random);
  const canvas = createCanvas(384, 384);
  const grown = Array.from({ length: random.pick([0, 1, 1, 1, 1, 1, 1, 2, 2, 3, 4]) }, crop.grow);
  const extents = grown.map((plant) => boxAround(nodesOf(plant), 0));
  const breadthsCm = extents.map((extent) => extent.h * 0.8 + random.between(8, 22));
  const totalCm = breadthsCm.reduce((sum, breadth) => sum + breadth, 0);
  const pxPerCm = random.between(80, 340) / Math.max(totalCm, 40, ...extents.map((extent) => extent.w));
  const angleDeg = random.between(0, 360);
  const middle: Point = [random.normal(192, 20), random.normal(192, 20)];
  let acrossCm = -totalCm / 2;
  const plants = grown.map((plant, index) => {
    const place = step(middle, angleDeg + 90, (acrossCm + breadthsCm[index] / 2) * pxPerCm);
    acrossCm += breadthsCm[index];
    return {
      plant,
      palette: crop.palette,
      placement: placementThrough(centreOf(extents[index]), place, angleDeg + random.normal(0, 6), pxPerCm),
    };
  });
  return finish(canvas, random, crop, plants, pxPerCm);
}
