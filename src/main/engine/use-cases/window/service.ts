import pLimit from 'p-limit';
import type { AppEvent, ENGINE_CALLS, Handlers, PictureSize, Print, ReportRequest } from '#core/api/calls';
import type { BackupRow } from '#core/backups';
import type { MergeCounts } from '#core/conflicts';
import type { ExportRequest, ExportResult } from '#core/dataset/export-request';
import { DEFAULT_MODEL_OPTIONS } from '#core/model/model-options';
import { outcomeOf, Problem } from '#core/problem';
import { GALLERY_PAGE } from '#core/reports/document';
import { setLanguage, type Language } from '#core/translate';
import { readHashed } from '../../files/hashed-file';
import { modelPath } from '../../files/project-layout';
import { writeWhole } from '../../files/write-whole';
import { pictureFile } from '../../jobs/pictures';
import { choosePython, findPython } from '../../jobs/python';
import { conflictPictures, countConflicts } from '../../store/merge/conflicts';
import { removeModel } from '../../store/models';
import { photoDetail, photoPage, storedFile } from '../../store/photos';
import { photosOfPlantsNamed, plantRows } from '../../store/plants';
import type { Project } from '../../store/project';
import { runRows } from '../../store/runs';
import { backupsOf, restore } from '../backups';
import { checkProject } from '../check';
import type { Context, Opening } from '../context';
import { splitPhotos } from '../dataset/split-photos';
import { summarise } from '../dataset/summarise';
import { isEmptyPlan, planImport, type ImportPlan } from '../import/plan-import';
import { conflictsOf } from '../merge';
import { addModel, adopt, modelEntries } from '../models/project-models';
import { previewNames } from '../plants';
import { scoreProject } from '../reports/detection-report';
import { reportFile } from '../reports/report-output';
import { watchCamera } from '../watch';
import { Session } from './session';
import { stepCalls } from './steps';

// The statistics, the plots and the exporters are loaded when first needed, so that the engine starts quickly.

/** The calls that only the main process makes, such as those that take paths. */
interface PathCalls {
  setLanguage(language: Language): void;
  openProject(opening: Opening): Promise<void>;
  /** `newProject` is made only once there is something to put in it. */
  importPaths(request: { paths: string[]; newProject?: string }): Promise<void>;
  pictureFile(request: { photoId: string; size: PictureSize }): Promise<string>;
  writeReport(request: { path: string; report: ReportRequest }): Promise<void>;
  writeTags(request: { path: string; print: Print }): Promise<void>;
  exportTo(request: { request: ExportRequest; folder: string }): Promise<ExportResult>;
  startWatching(request: { folder: string }): Promise<void>;
  mergeFrom(request: { folder: string }): Promise<MergeCounts>;
  /** These two are for a project that will not open. */
  backupsIn(request: { folder: string }): Promise<BackupRow[]>;
  restoreIn(request: { folder: string; name: string }): Promise<void>;
  addModelFile(path: string): Promise<void>;
  usePython(path: string): Promise<void>;
  writeModel(request: { hash: string; path: string }): Promise<void>;
}

export type Service = Handlers<keyof typeof ENGINE_CALLS> & PathCalls;

/** The engine as the window uses it: a table from its calls to the use cases, over the one open project. */
export function createService(emit: (event: AppEvent) => void): Service {
  let open: Session | undefined;
  /** One project closes before the next is shown. */
  const inTurn = pLimit(1);

  function session(): Session {
    if (!open) throw new Problem('noProject');
    return open;
  }
  const context = (): Context => session().context;
  const project = (): Project => context().project;

  /** The last project stays open if the next cannot be opened. */
  const switchTo = (opening: Opening | null, backsUp = true): Promise<void> =>
    inTurn(async () => {
      const [last, next] = [open, opening ? new Session(opening, emit) : undefined];
      open = undefined;
      await last?.close(backsUp);
      open = next;
      emit({ kind: 'project', project: open?.context.project.info ?? null });
    });

  async function restoreIn({ folder, name }: { folder: string; name: string }): Promise<void> {
    await restore(folder, name);
    await switchTo({ folder, ifMissing: 'fail' });
  }

  return {
    ...stepCalls(session),
    setLanguage,
    openProject: switchTo,
    closeProject: () => switchTo(null),
    project: () => open?.context.project.info ?? null,

    async importPaths({ paths, newProject }) {
      let into: Session | undefined;
      const planning: Promise<ImportPlan> = planImport(paths, {
        isNew: newProject !== undefined,
        async open({ task, hasLabels }) {
          if (newProject !== undefined) await switchTo({ folder: newProject, ifMissing: 'create', task });
          into = session();
          if (hasLabels) into.imports.whileReading(added);
          return into.context;
        },
      });
      const added = planning.then((plan) => {
        const { code, details } = plan.problems.at(0)?.problem ?? new Problem('noPhotos');
        if (isEmptyPlan(plan)) throw new Problem(code, details);
        into?.imports.add(plan);
      });
      await added;
    },
    previewSheet: (columns) => session().imports.previewSheet(columns),
    settleSheet: (columns) => session().imports.settleSheet(columns),
    previewLabels: () => session().imports.previewLabels(),
    importLabels: (choices) =>
      session().follow('labels', (watcher) => session().imports.importLabels(choices, watcher)),
    passOverLabels: (what) => session().imports.passOverLabels(what),
    startWatching: ({ folder }) => watchCamera(context(), folder, DEFAULT_MODEL_OPTIONS, session().restart('watching')),
    stopWatching: () => session().stop('watching'),
    stopWork: (work) => session().stop(work),

    photos: ({ from, size }) => photoPage(context().db, from, size),
    photo: (id) => photoDetail(context().db, id),
    pictureFile: ({ photoId, size }) => pictureFile(project().folder, storedFile(context().db, photoId), size),

    jobs: () => open?.context.jobs.statuses ?? [],
    jobProblems: (id) => context().jobs.problemsOf(id),
    stopJob: (id) => context().jobs.stop(id),
    dismissJob(id) {
      context().jobs.dismiss(id);
      session().gather();
    },

    photosOfPlant: (name) => photosOfPlantsNamed(context().db, name),
    plants: () => plantRows(context().db),
    previewNames: (pattern) => outcomeOf(() => previewNames(context(), pattern)),

    runs: () => runRows(context().db),
    trialReport: async ({ request, traits }) =>
      (await import('../reports/trial-report')).traitReport(project(), request, traits),
    gallery: async ({ source, page }) =>
      (await import('../reports/gallery')).gallery(project(), source, page * GALLERY_PAGE, GALLERY_PAGE),
    detectionReport: (request) => scoreProject(project(), request),
    writeReport: async ({ path, report }) =>
      void (await (await import('../reports/any-report')).writeReport(context(), report, reportFile(path))),
    async writeTags({ path, print }) {
      const { writeCard, writeTags } = await import('../reports/prints');
      await (print === 'card' ? writeCard(path) : writeTags(project(), path, print));
    },

    datasetSummary: () => summarise(project()),
    updateSplit: (changes) => splitPhotos(project(), changes).then(() => emit({ kind: 'split' })),
    async exportTo({ request, folder }) {
      const { exportDataset } = await import('../dataset/export-dataset');
      const exporting = session().follow('export', (watcher) => exportDataset(project(), request, folder, watcher));
      return exporting.finally(() => emit({ kind: 'split' }));
    },

    checkProject: () => session().follow('check', (watcher) => checkProject(project().folder, watcher)),
    conflicts: () => conflictsOf(context()),
    conflictPictures: (id) => conflictPictures(context().db, id),
    countConflicts: () => countConflicts(context().db),
    backups: () => backupsOf(project().folder),
    backupsIn: ({ folder }) => backupsOf(folder),
    restoreIn,
    async restoreBackup(name) {
      const { folder } = project();
      // A last routine backup could rotate the wanted one away.
      await switchTo(null, false);
      await restore(folder, name).finally(() => switchTo({ folder, ifMissing: 'fail' }));
    },

    models: () => modelEntries(project()),
    adoptModel: (hash) => adopt(context(), hash),
    removeModel(hash) {
      removeModel(context().db, hash);
      emit({ kind: 'models' });
    },
    addModelFile: async (path) => emit({ kind: 'models', hash: await addModel(project(), path) }),
    writeModel: async ({ hash, path }) =>
      writeWhole(path, await readHashed({ path: modelPath(project().folder, hash), hash })),
    usePython: (path) => choosePython(path).then(() => session().training.tell()),
    compareModel: (hash) => session().training.compare(hash),
    teach: (upcoming) => session().teaching.follow(upcoming),
    endTeaching: (adopts) => session().teaching.end(adopts),
    setUpPython: () => session().training.setUpPython(),
    train: (minutes) => session().training.train(minutes),
    stopTraining: () => session().training.stop(),
    discardTraining: () => session().training.discard(),
    training: () => session().training.state,
    async trainingNeeds() {
      const [{ parts }, python] = await Promise.all([splitPhotos(project()), outcomeOf(findPython)]);
      return {
        python,
        photos: { train: parts.train.length, test: parts.test.length, validation: parts.validation.length },
      };
    },
  };
}
