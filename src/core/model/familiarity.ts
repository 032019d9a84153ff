// What a model's own photos were like to it: the backbone's features at the objects, the objects' size, and their sharpness.
import { CholeskyDecomposition, inverse, Matrix } from 'ml-matrix';
import { z } from 'zod';
import type { Point } from '../geometry/point';
import { mean, median, quantile, round, thinned } from '../numbers';
import type { Flag, Size } from '../photo-result';

export const FEATURE_STRIDE = 16;
export const FEATURES = 64;
/** So many places of a photo are enough. */
export const MOST_PLACES = 48;

/** One photo, as a model saw it. */
export interface Observation {
  /** At the objects that it found. */
  atObjects: Float32Array[];
  /** At places all over the picture. None for a soybean plant, which may lie on anything. */
  allOver: Float32Array[];
  /** The objects' median side, in input pixels. */
  side?: number;
  sharpness?: number;
}

const vector = z.array(z.number()).length(FEATURES);
/** A photo's mean features, once whitened, lie within `limit` of one of the `usual` ones. */
const cloudSchema = z.object({
  whitening: z.array(vector).length(FEATURES),
  usual: z.array(vector).min(1),
  limit: z.number(),
});
type Cloud = z.infer<typeof cloudSchema>;

export const familiaritySchema = z.object({
  atObjects: cloudSchema,
  allOver: cloudSchema.optional(),
  side: z
    .object({ least: z.number().positive(), usual: z.number().positive(), most: z.number().positive() })
    .optional(),
  leastSharpness: z.number().optional(),
});
export type Familiarity = z.infer<typeof familiaritySchema>;

/** `map` is a model's output for an input of that size. */
export const featuresAt = (map: Float32Array, { width, height }: Size, places: readonly Point[]): Float32Array[] =>
  places.flatMap(([x, y]) => {
    const start =
      FEATURES * (Math.floor(y / FEATURE_STRIDE) * (width / FEATURE_STRIDE) + Math.floor(x / FEATURE_STRIDE));
    return x >= 0 && y >= 0 && x < width && y < height ? [map.slice(start, start + FEATURES)] : [];
  });

export const placesAllOver = ({ width, height }: Size): Point[] =>
  Array.from({ length: MOST_PLACES }, (_, place) => [
    ((0.5 + place * 0.618034) % 1) * width,
    ((place + 0.5) / MOST_PLACES) * height,
  ]);

const SHRINKAGE = 0.05;
const MOST_USUAL = 200;
/** How far past the spread of its own photos a model still knows one. A few photos understate their spread. */
const MARGIN = { features: 1.15, fewPhotos: 2, side: 1.15, sharpness: 0.8 };

/** However sharp a model's own photos were, one that is this sharp is not blurred. */
const ALWAYS_SHARP = 0.42;

function whitened(whitening: readonly number[][], rows: readonly Float32Array[]): number[] {
  const middle = new Float64Array(FEATURES);
  for (const row of rows) for (let at = 0; at < FEATURES; at++) middle[at] += row[at] / rows.length;
  return whitening.map((weights) => weights.reduce((total, weight, at) => total + weight * middle[at], 0));
}

/** The mean of a few objects strays further by chance than that of many. */
function remoteness(usual: readonly number[][], point: readonly number[], objects: number): number {
  const squares = usual.map(
    (other) => other.reduce((total, value, at) => total + (value - point[at]) ** 2, 0) / FEATURES,
  );
  return Math.sqrt(Math.min(...squares) / (1 / 8 + 1 / objects));
}

function cloudOf(photos: readonly Float32Array[][]): Cloud {
  const all = new Matrix(thinned(photos.flat(), 8000).map((row) => [...row])).center('column');
  const spread = all.transpose().mmul(all).div(all.rows);
  const shrunk = spread.add(Matrix.eye(FEATURES).mul((SHRINKAGE + FEATURES / all.rows) * mean(spread.diag()) + 1e-9));
  const whitening = inverse(new CholeskyDecomposition(shrunk).lowerTriangularMatrix)
    .to2DArray()
    .map((row) => row.map((weight) => Number(weight.toPrecision(4))));
  const kept = thinned(photos, MOST_USUAL);
  const usual = kept.map((rows) => whitened(whitening, rows).map((value) => round(value, 2)));
  const apart = usual.map((point, photo) => remoteness(usual.toSpliced(photo, 1), point, kept[photo].length));
  return {
    whitening,
    usual,
    limit: round((MARGIN.features + MARGIN.fewPhotos / kept.length) * quantile(apart, 0.95), 3),
  };
}

/** Nothing, if the model finds objects in fewer than two of its own photos. */
export function familiarityOf(observations: readonly Observation[]): Familiarity | undefined {
  const peopled = observations.filter(({ atObjects }) => atObjects.length > 0);
  if (peopled.length < 2) return undefined;
  const [sides, sharpnesses] = (['side', 'sharpness'] as const).map((fact) =>
    peopled.flatMap((each) => each[fact] ?? []),
  );
  return {
    atObjects: cloudOf(peopled.map(({ atObjects }) => atObjects)),
    allOver: peopled[0].allOver.length > 0 ? cloudOf(observations.map(({ allOver }) => allOver)) : undefined,
    ...(sides.length > 0 && {
      side: {
        least: round(quantile(sides, 0.02) / MARGIN.side, 1),
        usual: round(median(sides), 1),
        most: round(quantile(sides, 0.98) * MARGIN.side, 1),
      },
      leastSharpness: round(Math.min(ALWAYS_SHARP, MARGIN.sharpness * quantile(sharpnesses, 0.03)), 3),
    }),
  };
}

/** Over 1 where the objects, or the picture as a whole, are unlike any that the model learned from. */
export function strangeness(familiarity: Familiarity, observation: Observation): number {
  const parts = (['atObjects', 'allOver'] as const).map((part) => {
    const [cloud, rows] = [familiarity[part], observation[part]];
    return cloud && rows.length > 0
      ? remoteness(cloud.usual, whitened(cloud.whitening, rows), rows.length) / cloud.limit
      : 0;
  });
  return Math.max(...parts);
}

export function familiarityFlags(familiarity: Familiarity | undefined, observation: Observation): Flag[] {
  if (!familiarity) return [];
  const { side, sharpness = 1 } = observation;
  if (sharpness < (familiarity.leastSharpness ?? 0)) return ['blur', 'unfamiliar'];
  const { least = 0, most = Infinity } = familiarity.side ?? {};
  const isOtherSize = side !== undefined && (side * MARGIN.side < least || side > most * MARGIN.side);
  return isOtherSize || strangeness(familiarity, observation) > 1 ? ['unfamiliar'] : [];
}
