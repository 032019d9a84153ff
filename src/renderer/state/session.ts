import { create } from 'zustand';
import type { TrialRequest } from '#core/api/calls';
import { DEFAULT_SETTINGS, type JobStatus, type PhotoRow, type ProjectInfo, type Settings } from '#core/project';
import type { TrialSource } from '#core/reports/trial';
import { priorityOf, type ReviewPriority } from '#core/review/priority';
import { taskOf } from '#core/tasks/definitions';
import type { Task } from '#core/tasks/task';
import type { Language, LanguageWish } from '#core/translate';

export type Dialog =
  | 'help'
  | 'settings'
  | 'classes'
  | 'exclude'
  | 'relabel'
  | 'move'
  | 'lanes'
  | 'tags'
  | 'pattern'
  | 'backups'
  | 'check'
  | 'conflicts';

export const SCREENS = ['photos', 'plants', 'accuracy', 'varieties', 'dataset', 'models'] as const;

interface Session {
  language: Language;
  languageWish: LanguageWish;
  screen: (typeof SCREENS)[number];
  /** Whose values the two reports show. */
  source: TrialSource;
  against: TrialRequest['against'];
  withTrained: boolean;

  /** Undefined until the engine has answered. */
  project: ProjectInfo | null | undefined;
  /** Null until they are loaded. */
  rows: ReadonlyMap<string, PhotoRow> | null;
  photosOfPlant: ReadonlyMap<string, readonly string[]>;
  jobs: JobStatus[];
  /** The folder whose new photos are taken in, and the last of those. */
  watched: string | null;
  lastArrived: string | null;

  dialog: Dialog | null;
}

export const useSession = create<Session>(() => ({
  language: 'en',
  languageWish: 'system',
  screen: 'photos',
  source: 'model',
  against: undefined,
  withTrained: false,
  project: undefined,
  rows: null,
  photosOfPlant: new Map(),
  jobs: [],
  watched: null,
  lastArrived: null,
  dialog: null,
}));

export const settingsOf = ({ project }: Session): Settings => project?.settings ?? DEFAULT_SETTINGS;
export const useSettings = (): Settings => useSession(settingsOf);
export const useTask = (): Task => taskOf(useSettings().task);
export const showDialog = (dialog: Dialog | null): void => useSession.setState({ dialog });

/** The report on screen, if one is. The ruler cannot be compared with itself. */
export function trialRequestOf({ screen, source, against, withTrained }: Session): TrialRequest | null {
  if (screen === 'accuracy')
    return { kind: screen, source: source === 'ruler' ? 'model' : source, against, withTrained };
  return screen === 'varieties' ? { kind: screen, source } : null;
}

export function mergeRows(changed: readonly PhotoRow[]): void {
  const session = useSession.getState();
  const rows = new Map(session.rows);
  const arrivals = changed.filter(({ id, plantId }) => rows.get(id)?.plantId !== plantId);
  for (const row of changed) rows.set(row.id, row);
  if (arrivals.length === 0) return useSession.setState({ rows });
  const photosOfPlant = new Map(session.photosOfPlant);
  for (const { id, plantId } of arrivals) {
    const left = session.rows?.get(id)?.plantId;
    if (left) photosOfPlant.set(left, photosOfPlant.get(left)?.filter((each) => each !== id) ?? []);
    photosOfPlant.set(plantId, [...(photosOfPlant.get(plantId) ?? []), id]);
  }
  useSession.setState({ rows, photosOfPlant });
}

export function dropRows(ids: readonly string[]): void {
  if (ids.length === 0) return;
  const rows = new Map(useSession.getState().rows);
  for (const id of ids) rows.delete(id);
  useSession.setState({ rows });
}

const priorities = new WeakMap<PhotoRow, { inputs: unknown[]; priority: ReviewPriority }>();

/** Remembered for as long as the plant's rows and the disc stay the same, as a large project is ranked again and again. */
export function priorityIn(session: Session, row: PhotoRow): ReviewPriority {
  const plantPhotos = (session.photosOfPlant.get(row.plantId) ?? []).flatMap((id) => session.rows?.get(id) ?? []);
  const settings = settingsOf(session);
  const inputs = [settings.discCm, ...plantPhotos];
  const known = priorities.get(row);
  if (known?.inputs.length === inputs.length && known.inputs.every((input, index) => input === inputs[index]))
    return known.priority;
  const priority = priorityOf(row, plantPhotos, settings);
  priorities.set(row, { inputs, priority });
  return priority;
}
