import { z } from 'zod';
import type { Detection } from '../detection';
import type { PhotoPoint } from '../geometry/point';

export const MOST_LABELS = 100_000;

/** Unique within a photo. */
const id = z.string().min(1).max(80);
const coordinate = z.number().min(-1e6).max(1e6);
const side = z.number().min(0).max(1e6);
const share = z.number().min(0).max(1);
export const pointSchema = z.tuple([coordinate, coordinate]).readonly();
export const boxSchema = z.object({ cx: coordinate, cy: coordinate, w: side, h: side, angleDeg: z.number() });

/**
 * A node with no parent is a plant's cotyledon node or, if nothing grows from it, loose. Of a node's children, at most one
 * goes on with its stem, and the others start branches. A model's node keeps its score until a person moves or accepts it.
 */
export const nodeSchema = z.object({
  id,
  at: pointSchema,
  parentId: id.nullable(),
  startsBranch: z.boolean(),
  /** The sides and the angle of its `point` box, which label formats need. */
  box: z.tuple([side, side, z.number()]),
  score: share.optional(),
  /** The model's belief in the link to its parent, until a person changes that. */
  linkScore: share.optional(),
  /** Of a predicted plant's root: the chance that the height is over 5% off or the branch count wrong. */
  doubt: share.optional(),
  /** Of a root that was a guess. */
  isDoubtfulBase: z.boolean().optional(),
});
export type SkeletonNode = Omit<z.infer<typeof nodeSchema>, 'at'> & { at: PhotoPoint };

export const boxLabelSchema = boxSchema.extend({
  id,
  label: z.string().min(1).max(100),
  score: share.optional(),
  /** Of a `branch` box that was drawn round a stem. It keeps its corners until that stem is edited. */
  stemId: id.optional(),
});
export type BoxLabel = z.infer<typeof boxLabelSchema>;

/** What is in a photo. Plants count in the order of their nodes. */
export interface Annotation {
  nodes: SkeletonNode[];
  boxes: BoxLabel[];
}
export const NOTHING: Annotation = { nodes: [], boxes: [] };

/** A node or a box, as the canvas and the label formats see it. */
export type Label = Detection & { id: string };

/** A person's work on one photo. Accepted with nothing in it, it says "nothing here". */
export interface Review extends Annotation {
  accepted: boolean;
}

export interface SignedReview extends Review {
  reviewer: string;
  /** ISO 8601, in UTC. */
  reviewedAt: string;
}

/** A person's correction of the scale: a redrawn disc, or a scale read off a ruler, which overrules any disc. */
export const correctionSchema = z.object({
  disc: boxSchema.extend({ w: side.positive(), h: side.positive() }).optional(),
  pxPerCm: z.number().positive().optional(),
  /** Over a disc that disagrees with it. */
  trustsCard: z.boolean().optional(),
  /** Of a photo whose disc or ground resolution was not the one that the project has now. */
  discCm: z.number().positive().optional(),
  cmPerPx: z.number().positive().optional(),
});
export type ScaleCorrection = z.infer<typeof correctionSchema>;
