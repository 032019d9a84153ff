import { createCanvas } from '@napi-rs/canvas';
import { boxAround, centreOf } from '#core/geometry/box';
import { placementThrough, placePoint } from '#core/geometry/placement';
import { distance, step, type Point } from '#core/geometry/point';
import { Random } from '#core/random';
import { BENCH_DISC_CM, benchHabit, growPlant, type GrownPlant } from './grow-plant';
import { paintCloth } from './paint-background';
import { RIPE_PALETTES, type Palette } from './paint-plant';
import { paintDisc, paintTag } from './paint-props';
import { layPlants, nodesOf, photograph, truthOf, type PlantTruth } from './scene';

const WIDTH = 2736;
const HEIGHT = 1824;

export interface BenchPhoto {
  jpeg: Buffer;
  pxPerCm: number;
  truth: PlantTruth;
  /** Where the disc lies, or would. */
  discCentre: Point;
}

export interface BenchOptions {
  plant?: GrownPlant;
  palette?: Palette;
  /** Black cloth by default. */
  paintBench?: typeof paintCloth;
  /** Faults of a careless photo: by default there are none. */
  withoutDisc?: boolean;
  discFlattening?: number;
  blurPx?: number;
  shiftPx?: Point;
}

/** Of some random places in the frame, the one farthest from everything already there. */
export function freePlace(random: Random, taken: readonly Point[]): Point {
  const places = Array.from({ length: 12 }, (): Point => [
    random.between(200, WIDTH - 200),
    random.between(200, HEIGHT - 200),
  ]);
  const clearances = places.map((place) => Math.min(...taken.map((point) => distance(place, point))));
  return places[clearances.indexOf(Math.max(...clearances))];
}

/** A drawn photo of the paper's bench: one ripe plant on black cloth, with a white disc and a white tag. */
export async function drawBenchPhoto(seed: number, options: BenchOptions = {}): Promise<BenchPhoto> {
  const random = new Random(seed);
  const plant = options.plant ?? growPlant(random, benchHabit(random));
  const angleDeg = random.chance(0.7) ? random.pick([0, 180]) + random.normal(0, 8) : random.between(0, 360);
  const hull = boxAround(nodesOf(plant), -angleDeg, 8);
  const pxPerCm = Math.min(random.between(20, 26), WIDTH / hull.w, HEIGHT / hull.h);
  const [spareX, spareY] = [WIDTH - hull.w * pxPerCm, HEIGHT - hull.h * pxPerCm];
  const [shiftX, shiftY] = options.shiftPx ?? [spareX * random.between(-0.3, 0.3), spareY * random.between(-0.3, 0.3)];
  const placement = placementThrough(centreOf(hull), [WIDTH / 2 + shiftX, HEIGHT / 2 + shiftY], angleDeg, pxPerCm);
  const laid = { plant, palette: options.palette ?? random.pick(RIPE_PALETTES), placement };

  const canvas = createCanvas(WIDTH, HEIGHT);
  const brush = canvas.getContext('2d');
  (options.paintBench ?? paintCloth)(brush, random, pxPerCm);
  const parts = [
    ...nodesOf(plant),
    ...plant.petioles.flatMap((petiole) => petiole.path),
    ...plant.pods.map((pod) => step(pod.start, pod.angleDeg, pod.lengthCm)),
  ];
  const taken = parts.map((point) => placePoint(placement, point));
  const discCentre = freePlace(random, taken);
  if (!options.withoutDisc) paintDisc(brush, random, discCentre, BENCH_DISC_CM * pxPerCm, options.discFlattening);
  paintTag(brush, random, freePlace(random, [...taken, discCentre]), pxPerCm);
  layPlants(canvas, random, [laid], pxPerCm);
  const camera = { blurPx: options.blurPx ?? random.between(0.6, 1.2), noise: random.between(1.5, 3.5), quality: 90 };
  return { jpeg: await photograph(canvas, random, camera), pxPerCm, truth: truthOf(laid), discCentre };
}
