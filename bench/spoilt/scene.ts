// A drawn bench photo, for faults to be painted onto.
import { createCanvas, loadImage, type Canvas } from '@napi-rs/canvas';
import sharp, { type Sharp } from 'sharp';
import { fitHomography, project } from '#core/geometry/homography';
import { chordLength, lastOf, type Path } from '#core/geometry/path';
import { placementThrough } from '#core/geometry/placement';
import { step, toRadians, type Point } from '#core/geometry/point';
import { sampleChannel } from '#core/picture/raster';
import { Random } from '#core/random';
import { drawBenchPhoto, freePlace, type BenchPhoto } from '../../src/main/engine/synthetic/bench-photo';
import type { Brush } from '../../src/main/engine/synthetic/brushes';
import { BENCH_DISC_CM, benchHabit, growPlant } from '../../src/main/engine/synthetic/grow-plant';
import { RIPE_PALETTES } from '../../src/main/engine/synthetic/paint-plant';
import { paintDisc } from '../../src/main/engine/synthetic/paint-props';
import { layPlants } from '../../src/main/engine/synthetic/scene';

const CAMERA_HEIGHT_CM = 85;

export class Scene {
  readonly brush: Brush;
  readonly pxPerCm: number;
  readonly stems: Path[];
  readonly base: Point;
  readonly tip: Point;
  /** Null where there is no plant to measure. */
  heightCm: number | null;
  private readonly taken: Point[];

  private constructor(
    readonly canvas: Canvas,
    readonly photo: BenchPhoto,
    readonly random: Random,
  ) {
    this.brush = canvas.getContext('2d');
    ({ pxPerCm: this.pxPerCm } = photo);
    this.stems = photo.truth.stems;
    [this.base, this.tip] = [this.stems[0][0], lastOf(this.stems[0])];
    this.heightCm = chordLength(this.stems[0]) / this.pxPerCm;
    this.taken = [...this.stems.flat(), photo.discCentre];
  }

  /** Gives a function that makes fresh copies of one photo, which has no disc yet. */
  static async copier(seed: number): Promise<(variant: number) => Scene> {
    const photo = await drawBenchPhoto(seed, { withoutDisc: true });
    const image = await loadImage(photo.jpeg);
    return (variant) => {
      const canvas = createCanvas(image.width, image.height);
      canvas.getContext('2d').drawImage(image, 0, 0);
      return new Scene(canvas, photo, new Random(1000 * seed + variant));
    };
  }

  freePlace(): Point {
    const place = freePlace(this.random, this.taken);
    this.taken.push(place);
    return place;
  }

  withDisc(): this {
    paintDisc(this.brush, this.random, this.photo.discCentre, BENCH_DISC_CM * this.pxPerCm);
    return this;
  }

  /** Paints in centimetres, from a place and along a heading. */
  at(place: Point, angleDeg: number, paint: (brush: Brush) => void): this {
    const { brush } = this;
    brush.save();
    brush.translate(...place);
    brush.rotate(toRadians(angleDeg));
    brush.scale(this.pxPerCm, this.pxPerCm);
    paint(brush);
    brush.restore();
    return this;
  }

  bar(place: Point, angleDeg: number, lengthCm: number, widthCm: number, fill: string, radiusCm = 0): this {
    return this.at(place, angleDeg, (brush) => {
      brush.beginPath();
      brush.roundRect(-lengthCm / 2, -widthCm / 2, lengthCm, widthCm, radiusCm);
      brush.fillStyle = fill;
      brush.fill();
    });
  }

  round(place: Point, diameterCm: number, fill: string): this {
    return this.bar(place, 0, diameterCm, diameterCm, fill, diameterCm / 2);
  }

  withPlant(base: Point, angleDeg: number): this {
    const { random, pxPerCm } = this;
    const plant = growPlant(random, benchHabit(random));
    const placement = placementThrough([0, 0], base, angleDeg, pxPerCm);
    layPlants(this.canvas, random, [{ plant, palette: random.pick(RIPE_PALETTES), placement }], pxPerCm);
    return this;
  }

  picture(): Sharp {
    const { width, height } = this.canvas;
    return sharp(this.canvas.data(), { raw: { width, height, channels: 4 } }).removeAlpha();
  }

  /** Crops the frame at a place, across the way from `kept` to there. */
  croppedAt([x, y]: Point, kept: Point): Sharp {
    const { width, height } = this.canvas;
    const isAcross = Math.abs(x - kept[0]) > Math.abs(y - kept[1]);
    const span = (at: number, from: number, side: number): number[] =>
      at > from ? [0, Math.round(at)] : [Math.round(at), side - Math.round(at)];
    const [[left, across], [top, down]] = isAcross
      ? [span(x, kept[0], width), [0, height]]
      : [[0, width], span(y, kept[1], height)];
    const [discX, discY] = this.photo.discCentre;
    const inside = (at: number, start: number, length: number): number =>
      Math.min(start + length - 100, Math.max(start + 100, at));
    paintDisc(
      this.brush,
      this.random,
      [inside(discX, left, across), inside(discY, top, down)],
      BENCH_DISC_CM * this.pxPerCm,
    );
    return this.picture().extract({ left, top, width: across, height: down });
  }

  /** As a camera sees it that has swung about the frame's middle, and where that puts a place. */
  tilted(tiltDeg: number, towardsDeg: number): { picture: Sharp; seen: (place: Point) => Point } {
    const { width, height } = this.canvas;
    const [focal, [dx, dy]] = [CAMERA_HEIGHT_CM * this.pxPerCm, step([0, 0], towardsDeg, 1)];
    const seen = ([x, y]: Point): Point => {
      const along = (x - width / 2) * dx + (y - height / 2) * dy;
      const [gain, shift] = [
        (0.85 * focal) / (focal + along * Math.sin(toRadians(tiltDeg))),
        along * (Math.cos(toRadians(tiltDeg)) - 1),
      ];
      return [width / 2 + gain * (x - width / 2 + shift * dx), height / 2 + gain * (y - height / 2 + shift * dy)];
    };
    const corners: Point[] = [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ];
    const back = fitHomography(corners.map(seen), corners);
    const rgba = this.canvas.data();
    const level = {
      pixels: new Uint8Array(3 * width * height).map((_, at) => rgba[at + Math.floor(at / 3)]),
      width,
      height,
    };
    const pixels = new Uint8ClampedArray(3 * width * height).fill(26);
    for (let index = 0; index < width * height; index++) {
      const [x, y] = project(back, [(index % width) + 0.5, Math.floor(index / width) + 0.5]);
      if (x > 1 && y > 1 && x < width - 1 && y < height - 1)
        for (let channel = 0; channel < 3; channel++) pixels[3 * index + channel] = sampleChannel(level, x, y, channel);
    }
    return { picture: sharp(pixels, { raw: { width, height, channels: 3 } }), seen };
  }
}
