import type { Handlers } from '../../../core/api';
import type { ImportChoices, ImportResult } from '../../../core/dataset/label-import';
import { outcomeOf, Problem, problemOf } from '../../../core/problem';
import type { Watcher } from '../dataset/watcher';
import { importResults, takeResults } from '../import-results';
import { DEFAULT_MODEL_OPTIONS } from '../inference/prepare-model';
import { beginRun, planImport } from '../jobs/plan-job';
import type { LabelSet } from '../labels/read-label-set';
import { findFiles, type FoundFile, type FoundFiles } from '../photos/find-files';
import { now } from '../store/database';
import { createJob } from '../store/jobs';
import { followed } from './dataset';
import type { Desk, OpenProject } from './desk';

export interface ImportService extends Handlers<'previewLabels' | 'importLabels' | 'passOverLabels'> {
  /** `newProject` is made only once there are photos to put in it. */
  importPaths(order: { paths: string[]; newProject?: string }): Promise<void>;
}

/** Files with labels among them. Their photos wait with them, until the person has seen the preview. */
interface Drop {
  found: FoundFiles;
  /** Absent while the files are being read. */
  set?: LabelSet;
}

const labelReader = () => import('../labels/read-label-set');

function addPhotos({ project, jobs }: OpenProject, found: FoundFiles): void {
  if (found.photos.length + found.problems.length > 0) void jobs.add(planImport(project, found, DEFAULT_MODEL_OPTIONS));
}

/** Leaves imported predictions on show, and does nothing for a task that has no model yet. */
async function measureWaiting({ project, jobs }: OpenProject): Promise<void> {
  if ('problem' in (await outcomeOf(() => beginRun(project, DEFAULT_MODEL_OPTIONS)))) return;
  const items = project.db.all<{ name: string; subject: string }>(
    'SELECT name, id AS subject FROM photos WHERE run_id IS NULL AND deleted_at IS NULL ORDER BY rowid',
  );
  if (items.length > 0) void jobs.add(createJob(project.db, 'predict', DEFAULT_MODEL_OPTIONS, items));
}

async function importDrop(
  opened: OpenProject,
  { found, set }: Required<Drop>,
  choices: ImportChoices,
  watcher: Watcher,
): Promise<ImportResult | null> {
  const { project, jobs } = opened;
  const { planClasses, storeLabels } = await import('../labels/store-labels');
  planClasses(project, set, choices);
  const since = now();
  if (set.photos.length + found.problems.length > 0) {
    const job = planImport(project, { ...found, photos: set.photos }, null);
    watcher.stop?.addEventListener('abort', () => jobs.stop(job.id));
    if ((await jobs.add(job)).state !== 'finished') return null;
    // They are in, should the labels be stopped and tried again.
    [set.photos, found.problems] = [[], []];
  }
  const result = await storeLabels(project, set, choices, since, watcher);
  if (watcher.stop?.aborted) return null;
  await measureWaiting(opened);
  return { ...result, problems: [...set.problems, ...result.problems] };
}

export function importService(desk: Desk): ImportService {
  const { current, open, emit } = desk;
  const waiting = new WeakMap<OpenProject, Drop[]>();
  const dropsOf = (opened: OpenProject): Drop[] => waiting.get(opened) ?? [];
  function setDrops(opened: OpenProject, drops: Drop[]): void {
    waiting.set(opened, drops);
    emit({ kind: 'labels' });
  }
  const forget = (opened: OpenProject, drop: Drop): void =>
    setDrops(
      opened,
      dropsOf(opened).filter((each) => each !== drop),
    );

  async function readLabels(opened: OpenProject, found: FoundFiles): Promise<void> {
    const drop: Drop = { found };
    setDrops(opened, [...dropsOf(opened), drop]);
    try {
      drop.set = await (await labelReader()).readLabelSet(found, opened.project);
    } finally {
      if (drop.set?.labelled.length || drop.set?.problems.length) emit({ kind: 'labels' });
      else forget(opened, drop);
    }
    if (dropsOf(opened).includes(drop)) return;
    if (found.photos.length + found.problems.length + found.sheets.length === 0) throw new Problem('noPhotos');
    addPhotos(opened, found);
  }

  /** Photos that come with results of `measure` are not measured again. */
  async function bringResults(opened: OpenProject, found: FoundFiles, results: FoundFile[]): Promise<void> {
    const { project, jobs } = opened;
    if (
      found.photos.length + found.problems.length > 0 &&
      (await jobs.add(planImport(project, found, null))).state !== 'finished'
    )
      return;
    for (const { path } of results) {
      const outcome = await outcomeOf(() => importResults(project, path));
      const problem = 'value' in outcome ? outcome.value.problem && problemOf(outcome.value.problem) : outcome.problem;
      if (problem) emit({ kind: 'problem', problem });
    }
    emit({ kind: 'changedOutside' });
    await measureWaiting(opened);
    await sortOut({ ...found, photos: [], problems: [] }, opened);
  }

  async function sortOut(found: FoundFiles, opened: OpenProject): Promise<void> {
    if (found.labels.length === 0) addPhotos(opened, found);
    if (opened.sheets.push(...found.sheets) > 0) emit({ kind: 'sheets' });
    if (found.labels.length > 0) await readLabels(opened, found);
  }

  return {
    async importPaths({ paths, newProject }) {
      const found = await findFiles(paths, true);
      const results = await takeResults(found);
      if (found.photos.length + found.problems.length + found.sheets.length === 0) {
        if (found.labels.length + results.length === 0) throw new Problem('noPhotos');
        if (newProject !== undefined) throw new Problem('labelsAlone');
      }
      if (newProject !== undefined) await open({ folder: newProject, ifMissing: 'create', task: results.at(0)?.task });
      await (results.length > 0 ? bringResults(current(), found, results) : sortOut(found, current()));
    },
    async previewLabels() {
      const drop = dropsOf(current()).at(0);
      return drop?.set ? (await labelReader()).previewOf(drop.set) : drop ? 'reading' : null;
    },
    async importLabels(choices) {
      const opened = current();
      const drop = dropsOf(opened).at(0);
      const set = drop?.set;
      if (!set) return null;
      return followed(desk, 'labels', async (watcher) => {
        const result = await importDrop(opened, { ...drop, set }, choices, watcher);
        emit({ kind: 'project', project: opened.project.info });
        if (result) forget(opened, drop);
        return result;
      });
    },
    passOverLabels(what) {
      const opened = current();
      const drop = dropsOf(opened).at(0);
      if (!drop?.set) return;
      if (what === 'labels') addPhotos(opened, { ...drop.found, photos: drop.set.photos });
      forget(opened, drop);
    },
  };
}
