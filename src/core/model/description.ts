import { z } from 'zod';

const side = z.int().min(1).max(4096);
const byClass = z.record(z.string(), z.number().min(0).max(1));
export const BOX_COLUMNS = ['cx', 'cy', 'w', 'h', 'angleDeg', 'score', 'class'] as const;

/**
 * What a detector's ONNX file says of itself, as JSON under the metadata key `internode`. The graph takes `pixels`,
 * uint8 RGB as [images, height, width, 3], and gives `output`, [images, candidates, columns] in input pixels.
 */
export const detectorDescription = z.object({
  contract: z.literal(1),
  kind: z.literal('detector'),
  task: z.string(),
  classes: z.array(z.string()).min(1),
  input: z.object({ width: side, minHeight: side, maxHeight: side, multiple: side }),
  /** The plant's length in input pixels, and how far right of centre it lies. */
  framing: z.object({ plantLength: side, rootRoom: z.number() }),
  columns: z.array(z.string()).refine((columns) => BOX_COLUMNS.every((name, index) => columns[index] === name)),
  /** The least score of a detection. */
  thresholds: byClass,
  /** The IoU above which the weaker of two detections is dropped. */
  overlaps: byClass,
});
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
