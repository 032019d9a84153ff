import { notifications } from '@mantine/notifications';
import type { AppEvent } from '#core/api/calls';
import { Problem } from '#core/problem';
import {
  DEFAULT_SETTINGS,
  type JobStatus,
  type PhotoPage,
  type PhotoRow,
  type ProjectInfo,
  type Settings,
} from '#core/project';
import { taskOf } from '#core/tasks/definitions';
import { call, inBackground, showProblem } from '../bridge';
import { FRESH_PHOTO, useEditor } from './editor';
import { useHistory } from './history';
import { goTo } from './navigation';
import { forgetPhoto, outdate, queries } from './queries';
import { NO_FILTER, refreshQueue, useQueue } from './queue';
import { dropRows, mergeRows, useSession } from './session';

/** A batch reorders the list this often at most, so that rows do not jump from under the pointer. */
const REORDER_MS = 1000;
let reorderTimer: number | undefined;

/** The photo that came up by itself. Until a person goes to another or edits it, a more doubtful one may take its place. */
let offered: string | undefined;

function refreshAndShowFirst(): void {
  refreshQueue();
  const { photoId, photo, draft, tool, selection } = useEditor.getState();
  const isUntouched = photoId === offered && !photo?.review && !draft && tool === 'select' && selection.size === 0;
  if (photoId !== null && !isUntouched) return;
  offered = useQueue.getState().ids.at(0);
  goTo(offered);
}

function firstBoxClass({ task, classes }: Settings): string {
  const { boxClass } = taskOf(task);
  return classes.some(({ name }) => name === boxClass) ? boxClass : (classes.at(0)?.name ?? boxClass);
}

async function showProject(project: ProjectInfo | null): Promise<void> {
  const before = useSession.getState().project;
  useSession.setState({ project });
  const settings = project?.settings ?? DEFAULT_SETTINGS;
  if (settings.classes.every(({ name }) => name !== useEditor.getState().boxClass))
    useEditor.setState({ boxClass: firstBoxClass(settings) });
  if (project?.folder === before?.folder && project?.settings.task === before?.settings.task)
    return project?.settings.discCm === before?.settings.discCm ? undefined : refreshQueue();
  void queries.resetQueries();
  loadings++;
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
    boxClass: firstBoxClass(settings),
  });
  useHistory.setState({ canUndo: false, canRedo: false });
  if (before && before.folder !== project?.folder) notifications.clean();
  if (project) await loadProject();
}

/** The first page is small, so that a large project can be worked in while the rest of its list arrives. */
const PAGE_SIZES = { first: 1000, later: 8000 };
let loadings = 0;

async function loadProject(): Promise<void> {
  const loading = ++loadings;
  const known = [...(useSession.getState().rows?.keys() ?? [])];
  const [first, jobs] = await Promise.all([call('photos', { from: 0, size: PAGE_SIZES.first }), call('jobs')]);
  if (loading !== loadings) return;
  useSession.setState({ jobs });
  const isOpening = useSession.getState().rows === null;
  mergeRows(first.rows);
  if (isOpening) refreshAndShowFirst();
  const ids = new Set(first.rows.map(({ id }) => id));
  for (let { next } = first; next !== null;) {
    const page: PhotoPage = await call('photos', { from: next, size: PAGE_SIZES.later });
    if (loading !== loadings) return;
    mergeRows(page.rows);
    for (const { id } of page.rows) ids.add(id);
    next = page.next;
  }
  // An import or a merge may have been undone.
  dropRows(known.filter((id) => !ids.has(id)));
  if (!useSession.getState().rows?.has(useEditor.getState().photoId ?? ''))
    useEditor.setState({ ...FRESH_PHOTO, photoId: null, photo: null });
  refreshAndShowFirst();
  if (jobs.every(({ state }) => state === 'finished' || state === 'stopped')) offered = undefined;
}

const rereadOpenPhoto = (): void => goTo(useEditor.getState().photoId ?? undefined);

function showRows(rows: PhotoRow[]): void {
  const known = useSession.getState().rows;
  if (!known) return;
  const fromJob = rows.filter((row) =>
    (['runId', 'plantId', 'usualDiscPx'] as const).some((fact) => known.get(row.id)?.[fact] !== row[fact]),
  );
  const isBinned = ({ id, status }: PhotoRow): boolean =>
    (status === 'deleted') !== (known.get(id)?.status === 'deleted');
  // Rows can arrive after the answer to the edit that accepted them, when the list has been refreshed already.
  const isAcceptedInBulk =
    useQueue.getState().view !== 'canvas' &&
    rows.some(({ id, status }) => status === 'accepted' && known.get(id)?.status !== status);
  const isListChanged = isAcceptedInBulk || rows.some(isBinned);
  mergeRows(rows);
  if (isListChanged) refreshQueue();
  if (fromJob.length === 0) return;
  for (const { id } of fromJob) forgetPhoto(id);
  const { photoId } = useEditor.getState();
  if (photoId === null) return refreshAndShowFirst();
  if (fromJob.some(({ id }) => id === photoId)) goTo(photoId);
  reorderTimer ??= window.setTimeout(() => {
    reorderTimer = undefined;
    refreshQueue();
  }, REORDER_MS);
}

function showJobs(jobs: JobStatus[]): void {
  const hasEnded =
    offered !== undefined && jobs.every(({ state }) => state === 'finished') && useSession.getState().watched === null;
  useSession.setState({ jobs });
  if (!hasEnded) return;
  refreshAndShowFirst();
  offered = undefined;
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
    outdate(
      event,
      useSession.getState().jobs.some(({ state }) => state === 'running'),
    );
    if (event.kind === 'project') inBackground(showProject(event.project));
    else if (event.kind === 'photos') showRows(event.rows);
    else if (event.kind === 'jobs') showJobs(event.jobs);
    else if (event.kind === 'history') useHistory.setState({ canUndo: event.canUndo, canRedo: event.canRedo });
    else if (event.kind === 'readings') {
      showRows(event.rows);
      rereadOpenPhoto();
    } else if (event.kind === 'menu') onMenu(event.id);
    else if (event.kind === 'changed')
      inBackground(call('project').then(showProject).then(loadProject).then(rereadOpenPhoto));
    else if (event.kind === 'watching') useSession.setState({ watched: event.folder, lastArrived: null });
    else if (event.kind === 'arrived') showArrival(event.row);
    else if (event.kind === 'problem') showProblem(event.problem);
    else if (event.kind === 'engineRestarted') {
      useSession.setState({ watched: null });
      useHistory.setState({ canUndo: false, canRedo: false });
      showProblem(new Problem('engineStopped'));
      if (useSession.getState().project) inBackground(loadProject());
    }
  });
  inBackground(call('project').then(showProject));
}
