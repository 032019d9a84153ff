import { z } from 'zod';

export const MOST_LABELS = 100_000;

const id = z.string().min(1).max(64);
const coordinate = z.number().min(-1e6).max(1e6);
const side = z.number().min(0).max(1e6);
export const pointSchema = z.tuple([coordinate, coordinate]).readonly();
export const boxSchema = z.object({ cx: coordinate, cy: coordinate, w: side, h: side, angleDeg: z.number() });

/** A shape that came from a prediction keeps its score until a person edits or accepts it. */
export const labelSchema = boxSchema.extend({
  id,
  label: z.string().min(1).max(100),
  score: z.number().min(0).max(1).optional(),
});
export type Label = z.infer<typeof labelSchema>;

/** Where a person overruled the skeleton search. Nodes are named by their labels' ids. */
export const choicesSchema = z.object({
  /** Cotyledon nodes, one to a plant. */
  bases: z.array(id).max(100),
  /** Nodes that the main stem must run through, one to a plant. */
  onMainStem: z.array(id).max(100),
  /** From a node to the next towards the base. */
  links: z.record(id, id),
  /** The direction from base to tip as the model saw it, for plants whose boxes cannot tell. */
  growthDeg: z.number().optional(),
  /** The disc as found when labels were imported, for a photo that no model has measured. */
  disc: z.union([boxSchema, z.enum(['none', 'several'])]).optional(),
  /** The model's plants, as stems. They hold for as long as nodes, branch boxes and choices still have this checksum. */
  predicted: z.object({ plants: z.array(z.array(z.array(pointSchema))), checksum: z.number() }).optional(),
});
export type Choices = z.infer<typeof choicesSchema>;
export const NO_CHOICES: Choices = { bases: [], onMainStem: [], links: {} };

/** A person's work on one photo. Accepted with no labels, it says "nothing here". */
export interface Sheet {
  labels: Label[];
  choices: Choices;
  accepted: boolean;
}

export interface Review extends Sheet {
  reviewer: string;
  /** ISO 8601, in UTC. */
  reviewedAt: string;
}

/** A person's correction of the scale: a redrawn disc, or a scale read off a ruler, which overrules any disc. */
export const correctionSchema = z.object({
  disc: boxSchema.extend({ w: side.positive(), h: side.positive() }).optional(),
  pxPerCm: z.number().positive().optional(),
});
export type ScaleCorrection = z.infer<typeof correctionSchema>;

/** What one step does to a photo. Parts that it leaves alone are absent. */
export const editSchema = z.object({
  photoId: id,
  /** Null takes the photo back to unreviewed. */
  sheet: z
    .object({
      put: z.array(labelSchema).max(MOST_LABELS),
      remove: z.array(id).max(MOST_LABELS),
      choices: choicesSchema,
      accepted: z.boolean(),
    })
    .nullable()
    .optional(),
  correction: correctionSchema.optional(),
  isDeleted: z.boolean().optional(),
  /** Null includes the photo again. */
  excludedFor: z.string().trim().min(1).max(500).nullable().optional(),
});
export type Edit = z.infer<typeof editSchema>;
