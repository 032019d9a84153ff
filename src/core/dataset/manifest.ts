import { z } from 'zod';
import { SPLIT_NAMES } from './split';

export const MANIFEST_FILE = 'manifest.json';

/** `file` is from the export's folder, with forward slashes. */
const written = z.looseObject({ file: z.string(), sha256: z.string() });

/** What Internode reads back of a manifest. It writes more, for people. */
export const manifestSchema = z.looseObject({
  generator: z.literal('Internode'),
  photos: z.array(
    written.extend({
      part: z.enum(SPLIT_NAMES).nullable(),
      /** The photo in the project. */
      source: z.looseObject({ name: z.string(), sha256: z.string() }),
      reviewed: z.boolean().optional(),
      /** Of an augmented copy. */
      augmentation: z.object({}).optional(),
    }),
  ),
  /** All the others. */
  files: z.array(written),
});
export type Manifest = z.infer<typeof manifestSchema>;
