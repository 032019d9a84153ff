import { z } from 'zod';
import { editSchema } from '../annotation/edits';
import type { BackupRow } from '../backups';
import { VERDICTS, type Conflict, type ConflictPictures, type MergeCounts } from '../conflicts';
import type { StepName } from '../history';
import type { Outcome, ProblemData } from '../problem';
import {
  settingsSchema,
  SOURCES,
  type FileProblem,
  type JobStatus,
  type PhotoDetail,
  type PhotoPage,
  type PhotoRow,
  type ProjectInfo,
  type RunRow,
} from '../project';
import type { ProjectCheck } from '../project-check';
import type { TraitReport } from '../reports/document';
import type { Gallery } from '../reports/gallery';
import { TRIAL_SOURCES } from '../reports/trial';
import { classStyleSchema } from '../review/classes';
import { MEANINGS } from '../sheets/columns';
import type { NamePreview } from '../sheets/name-pattern';
import type { SheetPreview } from '../sheets/parse-sheet';
import { readingSchema, type PlantRow } from '../sheets/ruler';
import { LANES } from '../tasks/tray';
import { LANGUAGE_WISHES, type Language, type LanguageWish } from '../translate';
import { call, id, nothing } from './call';
import { DATASET_CALLS, DATASET_SHELL_CALLS, type DatasetEvent } from './dataset-calls';
import { detectionRequest, MODEL_CALLS, MODEL_SHELL_CALLS, type ModelEvent } from './model-calls';

export const PICTURE_SIZES = ['thumbnail', 'preview', 'full'] as const;
export type PictureSize = (typeof PICTURE_SIZES)[number];

/** Small QR tags, tags that are scale cards, and one large scale card. */
export const PRINTS = ['tags', 'cardTags', 'card'] as const;
export type Print = (typeof PRINTS)[number];

export const APP_ORIGIN = 'internode://app';
export const pictureUrl = (photoId: string, size: PictureSize): string => `${APP_ORIGIN}/pictures/${size}/${photoId}`;

const columnChoices = z.record(z.string(), z.enum(MEANINGS));
const tags = z.array(z.string().max(100)).max(100);
const trialRequest = z.object({
  kind: z.enum(['accuracy', 'varieties']),
  source: z.enum(TRIAL_SOURCES),
  /** The number of the run to set beside the shown one. */
  against: z.int().optional(),
  /** Counts the plants that the model trained on too. */
  withTrained: z.boolean().optional(),
});
export type TrialRequest = z.infer<typeof trialRequest>;
const reportRequest = z.union([
  trialRequest,
  z.object({ kind: z.literal('photos'), source: z.enum(SOURCES) }),
  z.object({ kind: z.literal('observations') }),
  detectionRequest.extend({ kind: z.literal('detection') }),
]);
export type ReportRequest = z.infer<typeof reportRequest>;

/** What the window may ask of the engine. None takes a path: those come from dialogs and drops, in the main process. */
export const ENGINE_CALLS = {
  project: call<ProjectInfo | null>()(nothing),
  closeProject: call()(nothing),
  changeSettings: call()(
    settingsSchema.omit({ task: true, renamedClasses: true, namePattern: true, isSample: true }).partial(),
  ),
  changeScaleForNew: call()(settingsSchema.pick({ discCm: true, cmPerPx: true }).partial()),
  changeTask: call()(settingsSchema.shape.task),
  tagPhotos: call()(z.object({ photoIds: z.array(id).min(1), add: tags, remove: tags })),
  renameClass: call()(z.object({ from: z.string(), to: classStyleSchema.shape.name })),
  photos: call<PhotoPage>()(z.object({ from: z.int().min(0), size: z.int().min(1).max(10_000) })),
  photo: call<PhotoDetail>()(id),
  edit: call()(z.array(editSchema).min(1).max(100_000)),
  /** Each answers with the step that it took, if there was one. */
  undo: call<StepName | null>()(nothing),
  redo: call<StepName | null>()(nothing),
  plants: call<PlantRow[]>()(nothing),
  /** Of the plants of this name, those that count first. */
  photosOfPlant: call<string[]>()(z.string()),
  movePhotos: call()(
    z.object({
      photoIds: z.array(id).min(1),
      plants: z.array(z.string().trim().min(1).max(200)).min(1).max(100),
      lanes: z.enum(LANES).optional(),
    }),
  ),
  previewNames: call<Outcome<NamePreview>>()(z.string().max(200)),
  usePattern: call()(z.string().trim().max(200)),
  stopWatching: call()(nothing),
  setReadings: call()(z.array(readingSchema).min(1).max(1_000_000)),
  trialReport: call<TraitReport>()(z.object({ request: trialRequest, traits: z.array(z.string()).max(2) })),
  gallery: call<Gallery>()(z.object({ source: z.enum(TRIAL_SOURCES), page: z.int().min(0) })),
  runs: call<RunRow[]>()(nothing),
  /** Of the first sheet that is waiting, or null if none is. */
  previewSheet: call<SheetPreview | null>()(columnChoices),
  /** Imports that sheet with these choices, or with null passes over it. */
  settleSheet: call()(columnChoices.nullable()),
  predict: call()(nothing),
  checkProject: call<ProjectCheck>()(nothing),
  backups: call<BackupRow[]>()(nothing),
  restoreBackup: call()(z.string().max(100)),
  conflicts: call<Conflict[]>()(nothing),
  conflictPictures: call<ConflictPictures>()(id),
  countConflicts: call<number>()(nothing),
  settleConflicts: call()(z.object({ ids: z.array(id), keep: z.enum(VERDICTS) })),
  jobs: call<JobStatus[]>()(nothing),
  jobProblems: call<FileProblem[]>()(id),
  stopJob: call()(id),
  resumeJob: call()(id),
  dismissJob: call()(id),
  ...DATASET_CALLS,
  ...MODEL_CALLS,
};

const menuItem = z.object({
  id: z.string().max(100),
  label: z.string().max(200),
  shortcut: z.string().max(50).optional(),
  enabled: z.boolean(),
});
const menusSchema = z
  .array(z.object({ label: z.string().max(100), groups: z.array(z.array(menuItem).max(50)).max(20) }))
  .max(10);
export type Menus = z.infer<typeof menusSchema>;

/** What the window may ask of the main process itself. */
export const SHELL_CALLS = {
  recentProjects: call<{ name: string; folder: string }[]>()(nothing),
  openRecent: call()(z.string()),
  newProject: call()(nothing),
  openProject: call()(nothing),
  /** Null if the dialog was cancelled. */
  mergeProject: call<MergeCounts | null>()(nothing),
  language: call<{ language: Language; wish: LanguageWish }>()(nothing),
  chooseLanguage: call()(z.enum(LANGUAGE_WISHES)),
  watchFolder: call()(nothing),
  openSample: call()(nothing),
  addPhotos: call()(z.enum(['files', 'folder', 'sheet'])),
  /** Each answers with the saved file's name, or null if the dialog was cancelled. */
  saveReport: call<string | null>()(reportRequest),
  saveTags: call<string | null>()(z.enum(PRINTS)),
  showMenus: call()(menusSchema),
  ...DATASET_SHELL_CALLS,
  ...MODEL_SHELL_CALLS,
};

type Calls = typeof ENGINE_CALLS & typeof SHELL_CALLS;
export type CallName = keyof Calls;
export type ArgumentOf<Name extends CallName> = z.infer<Calls[Name]['argument']>;
export type AnswerOf<Name extends CallName> = Calls[Name]['answer'];
export type Handlers<Name extends CallName> = {
  [Each in Name]: (argument: ArgumentOf<Each>) => AnswerOf<Each> | Promise<AnswerOf<Each>>;
};

export type AppEvent =
  | { kind: 'project'; project: ProjectInfo | null }
  | { kind: 'photos'; rows: PhotoRow[] }
  | { kind: 'jobs'; jobs: JobStatus[] }
  | { kind: 'history'; canUndo: boolean; canRedo: boolean }
  | { kind: 'sheets' }
  | { kind: 'readings'; rows: PhotoRow[] }
  /** Anything may have: by an import, a merge or another program. */
  | { kind: 'changed' }
  | { kind: 'watching'; folder: string | null }
  | { kind: 'arrived'; row: PhotoRow }
  | { kind: 'problem'; problem: ProblemData }
  | { kind: 'engineRestarted' }
  | { kind: 'menu'; id: string }
  | DatasetEvent
  | ModelEvent;

/** What the preload script puts on `window.internode`. `Dropped` is the DOM's File. */
export interface Bridge<Dropped> {
  call(name: CallName, argument: unknown): Promise<Outcome<unknown>>;
  drop(files: Dropped[]): Promise<Outcome<unknown>>;
  listen(listener: (event: AppEvent) => void): void;
}
