import { randomUUID } from 'node:crypto';
import { userInfo } from 'node:os';
import pLimit from 'p-limit';
import type { AppEvent, ENGINE_CALLS, Handlers, PictureSize } from '../../../core/api';
import { Problem } from '../../../core/problem';
import { firstSettings } from '../../../core/project';
import { sheetOfPrediction } from '../../../core/review/reviewed';
import { setLanguage, type Language } from '../../../core/translate';
import { DEFAULT_MODEL_OPTIONS } from '../inference/prepare-model';
import { JobQueue } from '../jobs/job-queue';
import { planPrediction } from '../jobs/plan-job';
import { pictureFile } from '../photos/pictures';
import { guardProject } from '../safety/guard';
import { planSample } from '../sample/create-sample';
import { changeTask } from '../store/change-task';
import { jobProblems } from '../store/jobs';
import { markDeleted, photoDetail, photoPage, photoRow, refreshSummary, storedFile } from '../store/photos';
import { isProject, Project } from '../store/project';
import { renameClass, storeEdit } from '../store/reviews';
import { tagPhotos } from '../store/tags';
import { datasetService, type DatasetService } from './dataset';
import type { Desk, OpenProject } from './desk';
import { importService, type ImportService } from './import';
import { modelService, type ModelService } from './models';
import { plantService } from './plants';
import { reportService, type ReportService } from './reports';
import { safetyService, type SafetyService } from './safety';
import { watchService, type WatchService } from './watch';

/** The calls that only the main process makes, such as those that take paths. */
interface ShellHandlers {
  setLanguage(language: Language): void;
  openProject: Desk['open'];
  pictureFile(order: { photoId: string; size: PictureSize }): Promise<string>;
}
export type Service = Handlers<keyof typeof ENGINE_CALLS> &
  ShellHandlers &
  ImportService &
  ReportService &
  WatchService &
  SafetyService &
  DatasetService &
  ModelService;

/** A batch's news is gathered for this long, so that the window is not redrawn for every photo. */
const NEWS_MS = 200;

/** The engine as the window uses it: one open project, its jobs, and news of both. */
export function createService(emit: (event: AppEvent) => void): Service {
  let open: OpenProject | undefined;
  let endGuard: ReturnType<typeof guardProject> | undefined;
  const changedPhotos = new Set<string>();
  let newsTimer: NodeJS.Timeout | undefined;

  function current(): OpenProject {
    if (!open) throw new Problem('noProject');
    return open;
  }

  function sendNews(): void {
    newsTimer = undefined;
    if (open && changedPhotos.size > 0)
      emit({ kind: 'photos', rows: [...changedPhotos].map((id) => photoRow(current().project.db, id)) });
    changedPhotos.clear();
    emit({ kind: 'jobs', jobs: open?.jobs.statuses ?? [] });
  }

  function noteChange(photoId?: string): void {
    if (photoId) changedPhotos.add(photoId);
    newsTimer ??= setTimeout(sendNews, NEWS_MS);
  }

  async function closeNow(backsUp: boolean): Promise<void> {
    const [closing, ending] = [open, endGuard];
    open = endGuard = undefined;
    for (const finish of closing?.beforeClose ?? []) await finish();
    await closing?.jobs.stopAll();
    closing?.project.db.close();
    changedPhotos.clear();
    await ending?.(backsUp);
  }

  /** A project opens only once the last has closed, so that nothing of the one's jobs reaches the other. */
  const inTurn = pLimit(1);

  const desk: Desk = {
    current,
    open: (order) => service.openProject(order),
    close: async (options) => {
      await inTurn(async () => {
        await closeNow(options?.backsUp ?? true);
        emit({ kind: 'project', project: null });
      });
    },
    emit,
    noteChange,
  };
  const service: Service = {
    ...importService(desk),
    ...reportService(desk),
    ...plantService(desk),
    ...watchService(desk),
    ...safetyService(desk),
    ...datasetService(desk),
    ...modelService(desk),
    openProject: ({ folder, ifMissing, task }) =>
      inTurn(async () => {
        const isNew = ifMissing !== 'fail' && !isProject(folder);
        const project = isNew ? Project.create(folder, firstSettings(task)) : Project.open(folder);
        const sample = isNew && ifMissing === 'sample' ? planSample(project) : undefined;
        const { info } = project;
        await closeNow(true);
        open = { project, jobs: new JobQueue(project, noteChange), sheets: [], beforeClose: [] };
        endGuard = guardProject(project, emit);
        if (sample) void open.jobs.add(sample);
        emit({ kind: 'project', project: info });
      }),
    setLanguage,
    closeProject: () => desk.close(),
    project: () => open?.project.info ?? null,
    changeSettings(settings) {
      const { project } = current();
      project.change(settings);
      emit({ kind: 'project', project: project.info });
    },
    async changeTask(task) {
      const { project, jobs } = current();
      if (task === project.settings.task) return;
      const halted = await jobs.stopAll();
      try {
        changeTask(project, task);
        emit({ kind: 'project', project: project.info });
        if (task !== 'custom' && project.db.one('SELECT 1 FROM photos')) await service.predict(undefined);
      } finally {
        for (const id of halted) jobs.resume(id);
      }
    },
    tagPhotos({ photoIds, add, remove }) {
      const { db } = current().project;
      tagPhotos(db, photoIds, add, remove);
      emit({ kind: 'photos', rows: photoIds.map((id) => photoRow(db, id)) });
    },
    photos: ({ from, size }) => photoPage(current().project.db, from, size),
    photo(id) {
      const photo = photoDetail(current().project.db, id);
      return { ...photo, suggestion: sheetOfPrediction(photo, randomUUID) };
    },
    renameClass({ from, to }) {
      const { project } = current();
      renameClass(project, from, to);
      emit({ kind: 'project', project: project.info });
    },
    edit(edits) {
      const { db } = current().project;
      const reviewer = userInfo().username;
      db.transaction(() => {
        for (const edit of edits) {
          storeEdit(db, edit, reviewer);
          if (edit.isDeleted !== undefined) markDeleted(db, edit.photoId, edit.isDeleted);
          refreshSummary(db, edit.photoId);
        }
      });
      emit({ kind: 'photos', rows: edits.map(({ photoId }) => photoRow(db, photoId)) });
    },
    pictureFile({ photoId, size }) {
      const { folder, db } = current().project;
      return pictureFile(folder, storedFile(db, photoId), size);
    },
    async predict() {
      const { project, jobs } = current();
      void jobs.add(await planPrediction(project, DEFAULT_MODEL_OPTIONS));
    },
    jobs: () => open?.jobs.statuses ?? [],
    jobProblems: (id) => jobProblems(current().project.db, id),
    stopJob: (id) => current().jobs.stop(id),
    resumeJob: (id) => current().jobs.resume(id),
    dismissJob: (id) => current().jobs.dismiss(id),
  };
  return service;
}
