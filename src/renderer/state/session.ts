import { create } from 'zustand';
import type { TrialOrder } from '../../core/api';
import { DEFAULT_SETTINGS, type JobStatus, type PhotoRow, type ProjectInfo, type Settings } from '../../core/project';
import type { TrialSource } from '../../core/reports/trial';
import { doubtOf, type Doubt } from '../../core/review/doubt';
import { taskOf } from '../../core/tasks';
import type { Task } from '../../core/tasks/task';
import type { Language, LanguageWish } from '../../core/translate';

export type Dialog =
  | 'help'
  | 'settings'
  | 'classes'
  | 'exclude'
  | 'relabel'
  | 'move'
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
  against: TrialOrder['against'];
  withTrained: boolean;
  /** Rises whenever a sheet arrives or is settled, or another program changes the project. */
  sheetsSeen: number;
  /** Undefined until the engine has answered. */
  project: ProjectInfo | null | undefined;
  /** Null until they are loaded. */
  rows: ReadonlyMap<string, PhotoRow> | null;
  photosOfPlant: ReadonlyMap<string, readonly string[]>;
  jobs: JobStatus[];
  /** The folder whose new photos are taken in, and the last of those. */
  watched: string | null;
  lastArrived: string | null;
  /** Those of merges that wait for a person's choice. */
  conflicts: number;
  dialog: Dialog | null;
}

export const useSession = create<Session>(() => ({
  language: 'en',
  languageWish: 'system',
  screen: 'photos',
  source: 'model',
  against: undefined,
  withTrained: false,
  sheetsSeen: 0,
  project: undefined,
  rows: null,
  photosOfPlant: new Map(),
  jobs: [],
  watched: null,
  lastArrived: null,
  conflicts: 0,
  dialog: null,
}));

export const settingsOf = ({ project }: Session): Settings => project?.settings ?? DEFAULT_SETTINGS;
export const useSettings = (): Settings => useSession(settingsOf);
export const taskIn = (session: Session): Task => taskOf(settingsOf(session).task);
export const useTask = (): Task => useSession(taskIn);
export const showDialog = (dialog: Dialog | null): void => useSession.setState({ dialog });

/** The report on screen, if one is. The ruler cannot be compared with itself. */
export function trialOrderOf({ screen, source, against, withTrained }: Session): TrialOrder | null {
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

const doubts = new WeakMap<PhotoRow, { inputs: unknown[]; doubt: Doubt }>();

/** Remembered for as long as the plant's rows and the disc stay the same, as a large project is ranked again and again. */
export function doubtIn(session: Session, row: PhotoRow): Doubt {
  const plantPhotos = (session.photosOfPlant.get(row.plantId) ?? []).flatMap((id) => session.rows?.get(id) ?? []);
  const settings = settingsOf(session);
  const inputs = [settings.discCm, ...plantPhotos];
  const known = doubts.get(row);
  if (known?.inputs.length === inputs.length && known.inputs.every((input, index) => input === inputs[index]))
    return known.doubt;
  const doubt = doubtOf(row, plantPhotos, settings);
  doubts.set(row, { inputs, doubt });
  return doubt;
}
