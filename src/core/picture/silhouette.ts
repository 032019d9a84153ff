// A plant's own pixels: all that is of its colours and hangs together with its skeleton.
import { rollups, sort } from 'd3-array';
import type { Path } from '../geometry/path';
import { distance, interpolate, type Point } from '../geometry/point';
import { quantile, thinned } from '../numbers';
import type { Raster } from './raster';

export const [BACKDROP, PLANT, OTHER] = [1, 2, 3];
const LEVEL_SAMPLES = 300;
const BACKDROP_SAMPLES = 40;
/** The share of the samples that a colour needs to be one of the backdrop's, or of the plant's. */
const COMMON = 0.012;
/** In levels of 255: a plant's colour is at least this far from the backdrop's, and a thing this far from both is neither. */
const [APART, FOREIGN] = [28, 52];
/** Of the picture. More is no plant: the flood has run into the backdrop. */
const LARGEST_SHARE = 0.25;

/** Colours are binned, 16 levels to a channel. */
const binAt = (pixels: Uint8Array, index: number): number =>
  ((pixels[3 * index] >> 4) << 8) | ((pixels[3 * index + 1] >> 4) << 4) | (pixels[3 * index + 2] >> 4);

const levelsApart = (a: number, b: number): number =>
  16 * Math.sqrt(((a >> 8) - (b >> 8)) ** 2 + (((a >> 4) & 15) - ((b >> 4) & 15)) ** 2 + ((a & 15) - (b & 15)) ** 2);
const nearest = (palette: readonly number[], bin: number): number =>
  palette.reduce((least, other) => Math.min(least, levelsApart(bin, other)), Infinity);

const commonBins = (bins: readonly number[]): number[] =>
  sort(
    rollups(
      bins,
      ({ length }) => length,
      (bin) => bin,
    ),
    ([, count]) => -count,
  ).flatMap(([bin, count]) => (count >= COMMON * bins.length ? bin : []));

export class Silhouette {
  /** As indices of the picture's pixels. None, where the plant cannot be told from its backdrop. */
  readonly pixels: number[] = [];
  private readonly kinds = new Uint8Array(4096);
  private readonly backdrop: number[];
  private readonly plant: number[];
  private readonly flooded: Uint8Array;

  constructor(
    readonly picture: Raster,
    stems: readonly Path[],
    pods: readonly Point[],
  ) {
    const { pixels, width, height } = picture;
    const onStems = stems.flatMap((stem) =>
      stem.slice(1).flatMap((to, link) => {
        const steps = Math.ceil(distance(stem[link], to) / 2);
        return Array.from({ length: steps }, (_, step) => interpolate(stem[link], to, step / steps));
      }),
    );
    const seeds = [...onStems, ...pods, ...pods].map((place) => this.indexOf(place)).filter((index) => index >= 0);
    const everywhere = Array.from({ length: BACKDROP_SAMPLES ** 2 }, (_, sample) =>
      this.indexOf([((sample * 0.618034) % 1) * width, (sample / BACKDROP_SAMPLES ** 2) * height]),
    );
    this.backdrop = commonBins(everywhere.map((index) => binAt(pixels, index)));
    this.plant = commonBins(seeds.map((index) => binAt(pixels, index))).filter(
      (bin) => nearest(this.backdrop, bin) >= APART,
    );
    this.flooded = new Uint8Array(width * height);
    this.flood(seeds);
  }

  /** Negative outside the picture. */
  private indexOf([x, y]: Point): number {
    const { width, height } = this.picture;
    return x >= 0 && y >= 0 && x < width && y < height ? Math.floor(y) * width + Math.floor(x) : -1;
  }

  private kindOf(index: number): number {
    const bin = binAt(this.picture.pixels, index);
    if (this.kinds[bin] === 0) {
      const [toBackdrop, toPlant] = [nearest(this.backdrop, bin), nearest(this.plant, bin)];
      this.kinds[bin] = Math.min(toBackdrop, toPlant) > FOREIGN ? OTHER : toPlant <= toBackdrop ? PLANT : BACKDROP;
    }
    return this.kinds[bin];
  }

  private flood(seeds: readonly number[]): void {
    const { pixels, flooded } = this;
    const { width, height } = this.picture;
    const visit = (index: number): void => {
      if (flooded[index] !== 0 || this.kindOf(index) !== PLANT) return;
      flooded[index] = 1;
      pixels.push(index);
    };
    seeds.forEach(visit);
    for (let next = 0; next < pixels.length; next++) {
      const [index, column] = [pixels[next], pixels[next] % width];
      for (let across = column > 0 ? -1 : 0; across <= (column < width - 1 ? 1 : 0); across++)
        for (let down = -width; down <= width; down += width) visit(index + down + across);
      if (pixels.length > LARGEST_SHARE * width * height) {
        flooded.fill(0);
        pixels.length = 0;
      }
    }
  }

  /** The level of its lighter parts, in the channel where they are lightest. */
  lightLevel(): number {
    const { pixels } = this.picture;
    const levels = thinned(this.pixels, LEVEL_SAMPLES).map((index) =>
      Math.max(...pixels.subarray(3 * index, 3 * index + 3)),
    );
    return levels.length > 0 ? quantile(levels, 0.9) : 0;
  }

  has(place: Point): boolean {
    return this.flooded[this.indexOf(place)] === 1;
  }

  /** By its colour alone. Past the picture's edge there is backdrop. */
  kindAt(place: Point): number {
    const index = this.indexOf(place);
    return index < 0 ? BACKDROP : this.kindOf(index);
  }

  /** Where it meets the picture's edge. */
  edgePlaces(): Point[] {
    const { width, height } = this.picture;
    return this.pixels.flatMap((index): Point[] => {
      const [x, y] = [index % width, Math.floor(index / width)];
      return x === 0 || y === 0 || x === width - 1 || y === height - 1 ? [[x + 0.5, y + 0.5]] : [];
    });
  }
}
