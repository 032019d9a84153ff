import { z } from 'zod';
import { boxLabelSchema, MOST_LABELS, pointSchema } from './annotation/annotation';
import { DEVICES } from './devices';
import { FLAGS, type Prediction } from './photo-result';
import { predictionOfReport } from './photo-sources';
import { Problem } from './problem';
import { discSchema, marksOfDisc, scaleMarksSchema } from './scale/marks';
import { SKELETON_METHODS } from './skeleton/build-skeleton';
import { TASKS } from './tasks/task';

const sha256 = z.string().regex(/^[0-9a-f]{64}$/);

const runSchema = z.object({
  task: z.enum(TASKS),
  model: z.string().max(300),
  modelSha256: sha256,
  skeleton: z.enum(SKELETON_METHODS),
  minScore: z.number().min(0).max(1).optional(),
  device: z.enum(DEVICES),
});
/** What made the predictions in a JSON file of `measure`. */
export type ResultsRun = z.infer<typeof runSchema>;

const photoSchema = z.object({
  file: z.string(),
  sha256,
  width: z.int().positive(),
  height: z.int().positive(),
  disc: discSchema,
  marks: scaleMarksSchema.optional(),
  flags: z.array(z.enum(FLAGS)),
  detections: z.array(boxLabelSchema.omit({ id: true, stemId: true })).max(MOST_LABELS),
  plants: z.array(
    z.object({
      stems: z.array(z.array(pointSchema).min(2)),
      podNodes: z.array(pointSchema).nullable().default(null),
      doubt: z.number().min(0).max(1).optional(),
      published: z.object({ heightPx: z.number(), nodes: z.int(), stems: z.int() }).optional(),
    }),
  ),
});

/** A results file starts so, which tells it from any other JSON, and gives its task, without reading it. */
export const RESULTS_START = /^\uFEFF?\s*\{\s*"run"\s*:\s*\{\s*"task"\s*:\s*"(\w*)"/;

/** These follow from the scale, which is the project's to say. */
const SCALE_FLAGS = ['noDisc', 'severalDiscs', 'doubtfulScale', 'noDiscDiameter', 'tiltedCamera'];

export interface Results {
  run: ResultsRun;
  photos: { file: string; sha256: string; prediction: Prediction }[];
}

export function parseResults(text: string): Results {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new Problem('resultsCut');
  }
  const parsed = z.object({ run: runSchema, photos: z.array(photoSchema) }).safeParse(json);
  if (!parsed.success) throw new Problem('resultsChanged', { where: parsed.error.issues[0].path.join('.') });
  const photos = parsed.data.photos.map(
    ({ file, sha256: hash, flags, plants, disc, marks = marksOfDisc(disc), ...found }) => ({
      file,
      sha256: hash,
      prediction: predictionOfReport(parsed.data.run.task, {
        ...found,
        marks,
        flags: flags.filter((flag) => !SCALE_FLAGS.includes(flag)),
        plants: plants.filter(({ stems }) => stems.length > 0),
      }),
    }),
  );
  return { run: parsed.data.run, photos };
}
