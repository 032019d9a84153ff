import { z } from 'zod';
import type { Device } from './devices';
import type { Analysis, Findings, Flag, Size } from './findings';
import type { ProblemData } from './problem';
import { classStyleSchema, DEFAULT_CLASSES } from './review/classes';
import type { Review, ScaleCorrection, Sheet } from './review/review';
import { DEFAULT_PROTOCOL } from './traits/soybean-traits';

export const TASKS = ['soybean', 'tassel', 'tray', 'field', 'strawberry', 'custom'] as const;
export const DISC_CM = { least: 0.5, most: 50 };

export const settingsSchema = z.object({
  task: z.enum(TASKS),
  /** No default: a guessed diameter would be a guessed scale. */
  discCm: z.number().min(DISC_CM.least).max(DISC_CM.most).nullable(),
  discAsked: z.boolean(),
  countCotyledonNode: z.boolean(),
  plantTypeLimitsDeg: z.tuple([z.number().min(0), z.number().max(180)]).refine(([low, high]) => low <= high),
  classes: z.array(classStyleSchema).max(200),
  /** The columns of the ruler grid, beside those that have readings. */
  rulerTraits: z.array(z.string().min(1).max(200)).max(100),
  /** The names of the check varieties. */
  checks: z.array(z.string()),
  /** Its photos are drawn and its ruler readings simulated. */
  isSample: z.boolean(),
});
export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  task: 'soybean',
  discCm: null,
  discAsked: false,
  ...DEFAULT_PROTOCOL,
  classes: DEFAULT_CLASSES,
  rulerTraits: ['heightCm', 'mainStemNodes', 'branches'],
  checks: [],
  isSample: false,
};

export interface ProjectInfo {
  name: string;
  folder: string;
  settings: Settings;
}

export const PHOTO_STATUSES = ['waiting', 'predicted', 'edited', 'accepted', 'excluded'] as const;
export type PhotoStatus = (typeof PHOTO_STATUSES)[number];

/** Enough of a photo's current findings, a person's or else the model's, to list and rank it. */
export interface Summary {
  disc: Findings['disc'];
  flags: Flag[];
  plant?: { heightPx: number; nodes: number; branches: number };
  /** The mean score of the nodes that no person has confirmed. */
  nodeScore?: number;
}

export interface PhotoRow extends Size {
  id: string;
  name: string;
  plantId: string;
  plantName: string;
  variety: string | null;
  status: PhotoStatus;
  excludedFor: string | null;
  correction: ScaleCorrection;
  /** The run whose prediction is shown. */
  runId: string | null;
  summary: Summary | null;
  rulerHeightCm: number | null;
}

export interface PhotoDetail extends PhotoRow {
  prediction: Analysis | null;
  review: Review | null;
  /** Every repeat, by trait. */
  ruler: Partial<Record<string, number[]>>;
}

/** `current` is what the window shows: a person's labels where there are any, and else the model's. */
export const SOURCES = ['model', 'reviewed', 'current'] as const;
export type Source = (typeof SOURCES)[number];

export interface EditablePhoto extends PhotoDetail {
  /** The prediction as labels: what a person's first edit starts from. */
  suggestion: Sheet;
}

export type JobKind = 'import' | 'predict' | 'sample';

export interface Progress {
  done: number;
  total: number;
  secondsLeft: number | null;
}

export interface JobStatus extends Progress {
  id: string;
  kind: JobKind;
  state: 'queued' | 'running' | 'stopped' | 'finished';
  device: Device | null;
  failed: number;
  duplicates: number;
  /** Why the job as a whole could not go on. */
  problem: ProblemData | null;
}

export interface FileProblem {
  file: string;
  problem: ProblemData;
}
