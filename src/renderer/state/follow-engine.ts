import type { AppEvent } from '../../core/api';
import { Problem } from '../../core/problem';
import { DEFAULT_SETTINGS, type PhotoRow, type ProjectInfo, type Settings } from '../../core/project';
import { taskOf } from '../../core/tasks';
import { call, inBackground } from '../bridge';
import { useEditor } from './editor';
import { useHistory } from './history';
import { goTo } from './navigation';
import { forgetOutdatedPhotos, forgetPhotos } from './photo-cache';
import { NO_FILTER, refreshQueue, useQueue } from './queue';
import { mergeRows, useSession } from './session';

/** A batch reorders the list this often at most, so that rows do not jump from under the pointer. */
const REORDER_MS = 1000;
let reorderTimer: number | undefined;

function refreshAndShowFirst(): void {
  refreshQueue();
  if (useEditor.getState().photoId === null) goTo(useQueue.getState().ids.at(0));
}

function firstBoxClass({ task, classes }: Settings): string {
  const { boxClass } = taskOf(task);
  return classes.some(({ name }) => name === boxClass) ? boxClass : (classes.at(0)?.name ?? boxClass);
}

async function showProject(project: ProjectInfo | null): Promise<void> {
  const before = useSession.getState().project;
  useSession.setState({ project });
  if (project?.folder === before?.folder && project?.settings.task === before?.settings.task)
    return project?.settings.discCm === before?.settings.discCm ? undefined : refreshQueue();
  forgetPhotos();
  useSession.setState({
    rows: null,
    photosOfPlant: new Map(),
    jobs: [],
    dialog: null,
    against: undefined,
    screen: 'photos',
  });
  useQueue.setState({ ...NO_FILTER, ids: [], view: 'canvas', ticked: new Set() });
  useEditor.setState({
    ...useEditor.getInitialState(),
    boxClass: firstBoxClass(project?.settings ?? DEFAULT_SETTINGS),
  });
  useHistory.setState({ done: [], undone: [] });
  if (project) await loadProject();
}

async function loadProject(): Promise<void> {
  const [rows, jobs] = await Promise.all([call('photos'), call('jobs')]);
  useSession.setState({ rows: null, photosOfPlant: new Map(), jobs });
  mergeRows(rows);
  refreshAndShowFirst();
}

/** After a change to plants or readings, which photos show too. */
export async function reloadPhotos(): Promise<void> {
  forgetPhotos();
  await loadProject();
  goTo(useEditor.getState().photoId ?? undefined);
}

function showRows(rows: PhotoRow[]): void {
  const known = useSession.getState().rows;
  if (!known) return;
  const fromJob = rows.filter(
    ({ id, runId, plantId }) => known.get(id)?.runId !== runId || known.get(id)?.plantId !== plantId,
  );
  mergeRows(rows);
  if (fromJob.length === 0) return;
  forgetOutdatedPhotos(fromJob);
  const { photoId } = useEditor.getState();
  if (photoId === null) return refreshAndShowFirst();
  if (fromJob.some(({ id }) => id === photoId)) goTo(photoId);
  reorderTimer ??= window.setTimeout(() => {
    reorderTimer = undefined;
    refreshQueue();
  }, REORDER_MS);
}

/** A watched folder's new photo comes up, unless a person is in the middle of a gesture. */
function showArrival(row: PhotoRow): void {
  showRows([row]);
  useSession.setState({ lastArrived: row.id });
  const { draft, tool } = useEditor.getState();
  if (draft === null && tool === 'select') goTo(row.id);
}

/** Keeps the page's state up with the engine's. */
export function followEngine(onMenu: (id: string) => void): void {
  window.internode.listen((event: AppEvent) => {
    if (event.kind === 'project') inBackground(showProject(event.project));
    else if (event.kind === 'photos') showRows(event.rows);
    else if (event.kind === 'jobs') useSession.setState({ jobs: event.jobs });
    else if (event.kind === 'sheets') {
      useSession.setState(({ sheetsSeen }) => ({ sheetsSeen: sheetsSeen + 1 }));
      inBackground(reloadPhotos());
    } else if (event.kind === 'menu') onMenu(event.id);
    else if (event.kind === 'watching') useSession.setState({ watched: event.folder, lastArrived: null });
    else if (event.kind === 'arrived') showArrival(event.row);
    else if (event.kind === 'problem')
      inBackground(Promise.reject(new Problem(event.problem.code, event.problem.details)));
    else if (event.kind === 'engineRestarted') {
      useSession.setState({ watched: null });
      inBackground(Promise.reject(new Problem('engineStopped')));
      if (useSession.getState().project) inBackground(loadProject());
    }
  });
  inBackground(call('project').then(showProject));
}
