import { z } from 'zod';
import { boxSchema, pointSchema } from '../annotation/annotation';

export const cardSchema = z.object({
  widthCm: z.number().positive(),
  /** Of the middle line of its black frame, clockwise from the top left as it is printed. */
  corners: z.array(pointSchema).length(4),
});
export type Card = z.infer<typeof cardSchema>;

/** Paper is as light as any plant. A dull thing may be a coin, or paper in the shade: only a person can say. */
const roundThingSchema = boxSchema.extend({ isDull: z.boolean().optional() });
export type RoundThing = z.infer<typeof roundThingSchema>;

/** All that a photo says of its own scale, in pixels. Which of it holds is decided on reading, with the disc's diameter. */
export const scaleMarksSchema = z.object({
  /** The round white things, largest first. */
  discs: z.array(roundThingSchema).max(20),
  /** Of a result that says there were several discs, but not where. */
  areSeveral: z.boolean().optional(),
  card: cardSchema.optional(),
  /** The plant's own sizes: the median length of its pods, and the width of its main stem. */
  podPx: z.number().positive().optional(),
  stemPx: z.number().positive().optional(),
});
export type ScaleMarks = z.infer<typeof scaleMarksSchema>;
export const NO_MARKS: ScaleMarks = { discs: [] };

/** The disc as `measure` reports it. */
export const discSchema = z.union([boxSchema, z.enum(['none', 'several'])]);
export type Disc = z.infer<typeof discSchema>;

export const marksOfDisc = (disc: Disc): ScaleMarks =>
  typeof disc === 'object' ? { discs: [disc] } : { discs: [], ...(disc === 'several' && { areSeveral: true }) };
