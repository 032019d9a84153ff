import { z } from 'zod';
import { familiaritySchema } from './familiarity';

const side = z.int().min(1).max(4096);
const byClass = z.record(z.string(), z.number().min(0).max(1));
export const BOX_COLUMNS = ['cx', 'cy', 'w', 'h', 'angleDeg', 'score', 'class'] as const;
export const SCORE_COLUMN = BOX_COLUMNS.indexOf('score');

const anyDetector = z.object({
  contract: z.literal(1),
  kind: z.literal('detector'),
  task: z.string(),
  classes: z.array(z.string()).min(1),
  columns: z.array(z.string()).refine((columns) => BOX_COLUMNS.every((name, index) => columns[index] === name)),
  /** The least score of a detection. */
  thresholds: byClass,
  /** The IoU above which the weaker of two detections of a class is dropped. */
  overlaps: byClass,
  /** The same for two of different classes, where an object has only one. */
  overlapAcrossClasses: z.number().min(0).max(1).optional(),

  /** Teach made it, so the trainer cannot go on from it. */
  isTaught: z.boolean().optional(),
  /** It goes with a further output, `features`: [images, rows, columns, 64], at stride 16. */
  familiarity: familiaritySchema.optional(),
});

/** What it takes to turn a detector's rows into detections. */
export interface Decoding extends Pick<
  z.infer<typeof anyDetector>,
  'classes' | 'columns' | 'thresholds' | 'overlaps' | 'overlapAcrossClasses'
> {
  /** A limit for Ultralytics' ProbIoU. */
  gaussianOverlap?: number;
}

/** It sees one plant at a time, turned to lie along x. */
const plantDetector = anyDetector.extend({
  input: z.object({ width: side, minHeight: side, maxHeight: side, multiple: side }),
  /** The plant's length in input pixels, and how far right of centre it lies. */
  framing: z.object({ plantLength: side, rootRoom: z.number() }),
  /** Of a second output, `stems`: [images, rows, columns], with a cell for so many input pixels. */
  stemMap: z.object({ stride: side }).optional(),
});
export type PlantDetectorDescription = z.infer<typeof plantDetector>;

/** In input pixels. */
const tiling = z.object({ side, overlap: z.int().min(0), multiple: side });
export type Tiling = z.infer<typeof tiling>;

/** It sees the whole photo, resized by `gain` (input pixels per photo pixel) or to `longSide`, in tiles if that is large. */
const tileDetector = anyDetector.extend({
  tiles: z
    .union([
      tiling.extend({ gain: z.number().min(0.01).max(2) }),
      tiling.extend({ longSide: z.int().min(32).max(16_384) }),
    ])
    .refine(({ side, overlap, multiple }) => side % multiple === 0 && overlap + 2 * multiple <= side),
  /** A photo's objects are all of about one size, so where none are found, other sizes are tried. */
  oneSize: z.boolean().optional(),
});
export type TileDetectorDescription = z.infer<typeof tileDetector>;

/**
 * What a detector's ONNX file says of itself, as JSON under the metadata key `internode`. The graph takes `pixels`,
 * uint8 RGB as [images, height, width, 3], and gives `output`, [images, candidates, columns] in input pixels.
 */
export const detectorDescription = z
  .union([plantDetector, tileDetector])
  .refine(({ classes, thresholds }) => classes.every((name) => Object.hasOwn(thresholds, name)));
export type DetectorDescription = z.infer<typeof detectorDescription>;

/** The plant finder takes the same `pixels`, and gives [images, maps, rows, columns]. */
export const finderDescription = z.object({
  contract: z.literal(1),
  kind: z.literal('plant-finder'),
  longSide: side,
  multiple: side,
  stride: side,
  maps: z.tuple([z.literal('mainStem'), z.literal('anyStem'), z.literal('progress')]),
});
export type FinderDescription = z.infer<typeof finderDescription>;
