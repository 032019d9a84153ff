import { z } from 'zod';
import type { ScaleCorrection, SignedReview } from './annotation/annotation';
import type { Device } from './devices';
import type { Size } from './photo-result';
import type { AnnotatedPhoto } from './photo-sources';
import type { PixelValues } from './pixel-values';
import type { ProblemData } from './problem';
import { CLASS_COLOURS, classStyleSchema } from './review/classes';
import { taskOf } from './tasks/definitions';
import { TASKS, type TaskName } from './tasks/task';
import type { Lanes } from './tasks/tray';
import type { Overrule } from './traits/overrules';
import { DEFAULT_PROTOCOL } from './traits/soybean-traits';

export const DISC_CM = { least: 0.5, most: 50 };
export const CM_PER_PX = { least: 0.001, most: 100 };

export const settingsSchema = z.object({
  /** That of new photos. */
  task: z.enum(TASKS),
  /** No default: a guessed diameter would be a guessed scale. */
  discCm: z.number().min(DISC_CM.least).max(DISC_CM.most).nullable(),
  /** The ground resolution of a task that counts for each square metre. */
  cmPerPx: z.number().min(CM_PER_PX.least).max(CM_PER_PX.most).nullable(),
  /** Whether the window has asked for the task and its scale. */
  discAsked: z.boolean(),
  /** How a photo's path names its plant, as `name-pattern.ts` reads it. Empty for none, and null until a person has said. */
  namePattern: z.string().max(200).nullable(),
  countCotyledonNode: z.boolean(),
  plantTypeLimitsDeg: z.tuple([z.number().min(0), z.number().max(180)]).refine(([low, high]) => low <= high),
  classes: z.array(classStyleSchema).max(200),
  /** From the name that a model gives a class to the name that it has now. */
  renamedClasses: z.array(z.tuple([z.string(), z.string()])),
  /** The columns of the ruler grid, beside those that have readings. */
  rulerTraits: z.array(z.string().min(1).max(200)).max(100),
  /** The names of the check varieties. */
  checks: z.array(z.string()),
  /** Its photos are drawn and its ruler readings simulated. */
  isSample: z.boolean(),
});
export type Settings = z.infer<typeof settingsSchema>;

/** What choosing a task sets. */
export function settingsFor(task: TaskName): Pick<Settings, 'task' | 'classes' | 'rulerTraits'> {
  const { classes, boxClass, byHand } = taskOf(task);
  const styles = Object.entries({ ...classes, [boxClass]: classes[boxClass] ?? CLASS_COLOURS[0] });
  return {
    task,
    classes: styles.map(([name, colour], index) => ({ name, colour, key: String(index + 1) })),
    rulerTraits: [...byHand],
  };
}

export const DEFAULT_SETTINGS: Settings = {
  ...DEFAULT_PROTOCOL,
  ...settingsFor('soybean'),
  discCm: null,
  cmPerPx: null,
  discAsked: false,
  namePattern: null,
  renamedClasses: [],
  checks: [],
  isSample: false,
};

export interface ProjectInfo {
  name: string;
  folder: string;
  settings: Settings;
}

export const PHOTO_STATUSES = ['waiting', 'predicted', 'edited', 'accepted', 'excluded', 'deleted'] as const;
export type PhotoStatus = (typeof PHOTO_STATUSES)[number];

export interface PhotoRow extends Size {
  id: string;
  name: string;
  task: TaskName;
  plantId: string;
  plantName: string;
  variety: string | null;
  /** The project has a plan, and this is of none of its plants. */
  isStray: boolean;
  status: PhotoStatus;
  excludedFor: string | null;
  correction: ScaleCorrection;
  /** The disc of the photos just before and after, where this one has a round thing of another size. */
  usualDiscPx: number | null;
  /** Of a tray whose specimens are its rows or its columns. */
  lanes: Lanes | null;
  laneCount: number | null;

  overrules: Overrule[];
  /** The run whose prediction is shown. */
  runId: string | null;
  /** By a person, or else by the model. */
  values: PixelValues | null;
  /** The mean of its plant's readings of the task's first trait, such as the height. */
  byHand: number | null;
  tags: string[];
}

export interface PhotoPage {
  rows: PhotoRow[];
  next: number | null;
}

export interface PhotoDetail extends PhotoRow, AnnotatedPhoto {
  review: SignedReview | null;
  /** For a stray: the planned plants that it may be of. */
  suggestedPlants: string[];
  /** The plants that it shows, in their row's order, each with every repeat of its readings by trait. */
  specimens: { name: string; variety: string | null; ruler: Partial<Record<string, number[]>> }[];
}

/** `current` is what the window shows: a person's labels where there are any, and else the model's. */
export const SOURCES = ['model', 'reviewed', 'current'] as const;
export type Source = (typeof SOURCES)[number];

/** One model, with one set of options, on some of a project's photos. */
export interface RunRow {
  id: string;
  number: number;
  name: string;
  modelHash: string;
  createdAt: string;
  /** Those that it has measured. */
  photos: number;
  /** Those for which its prediction is the one shown. */
  shown: number;
  /** Its model trained on plants of this project. */
  isTrainedHere: boolean;
}

export type JobKind = 'import' | 'predict' | 'sample' | 'codes';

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

/** What a new project of that task starts with. A task with no disc has nothing left to ask. */
export const firstSettings = (task: TaskName | undefined): Partial<Settings> =>
  task ? { ...settingsFor(task), discAsked: taskOf(task).scale !== 'disc' } : {};
