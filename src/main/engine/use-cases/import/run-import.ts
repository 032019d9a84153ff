import type { ImportChoices, ImportResult } from '#core/dataset/label-import';
import type { ModelOptions } from '#core/model/model-options';
import { outcomeOf, problemOf } from '#core/problem';
import type { FileProblem } from '#core/project';
import type { ParsedSheet } from '#core/sheets/parse-sheet';
import type { TaskName } from '#core/tasks/task';
import { now } from '../../store/database';
import { createJob } from '../../store/jobs';
import { followProjectScale, type ScaleSetting } from '../../store/photo-scales';
import { photoFrom } from '../../store/photos';
import { storePlan, type PlanChanges } from '../../store/plan';
import { tagPhotos } from '../../store/tags';
import type { Context, Watcher } from '../context';
import { lookForCodes } from '../plants';
import { predictWaiting } from '../predict';
import { importResults } from './import-results';
import type { ImportPlan } from './plan-import';

/** What a person says to a plan. */
export interface ImportAnswers extends Partial<ImportChoices> {
  /** From a sheet's heading to what it means. */
  columns?: Record<string, string>;
  tags?: string[];
  /** The project's scales that were given for these photos, which holds for those that were there already too. */
  givenScales?: ScaleSetting[];
  /** Of the photos, if it is not the project's. */
  task?: TaskName;
  /** Without it, the photos are not measured. */
  measuring?: ModelOptions;
}

export interface ImportOutcome {
  /** False if it was stopped. Running the plan again does the rest. */
  isFinished: boolean;
  sheets: (PlanChanges & Pick<ParsedSheet, 'unread' | 'mayCountMainStem'> & { name: string })[];
  labels: ImportResult | null;
  results: { name: string; count: number }[];
  passedOver: string[];
  /** Of sheets and results. Those of photos are their job's. */
  problems: FileProblem[];
}

async function importSheets(
  context: Context,
  plan: ImportPlan,
  columns: Record<string, string>,
  outcome: ImportOutcome,
): Promise<void> {
  for (const { path, name, isGiven } of plan.sheets) {
    try {
      const tabs = await (await import('../../files/sheets/sheet-file')).readSheetFile(path, columns);
      const changes = storePlan(
        context.project,
        tabs.flatMap(({ plants }) => plants),
      );
      outcome.sheets.push({
        name,
        ...changes,
        unread: tabs.flatMap((tab) => tab.unread),
        mayCountMainStem: tabs.flatMap((tab) => tab.mayCountMainStem),
      });
    } catch (error) {
      const problem = problemOf(error);
      if (!isGiven && (problem.code === 'sheetHeadings' || problem.code === 'sheetIsReport'))
        outcome.passedOver.push(name);
      else outcome.problems.push({ file: name, problem });
    }
  }
  if (outcome.sheets.length > 0) lookForCodes(context);
}

/** Says whether all of them were dealt with. */
async function importPhotos(
  { db, jobs }: Context,
  { photos, problems }: ImportPlan,
  { tags, task, measuring, givenScales = [] }: ImportAnswers,
  stop?: AbortSignal,
): Promise<boolean> {
  if (photos.length + problems.length === 0) return true;
  const items = photos.map(({ name, path }) => ({ name, subject: path }));
  const job = createJob(db, { kind: 'import', options: measuring, task }, items, problems);
  const stopJob = (): void => jobs.stop(job.id);
  stop?.addEventListener('abort', stopJob);
  const { state } = await jobs.add(job);
  stop?.removeEventListener('abort', stopJob);
  const ids = photos.flatMap(({ path }) => photoFrom(db, path) ?? []);
  if (tags) tagPhotos(db, ids, tags);
  for (const name of givenScales) followProjectScale(db, name, ids);
  return state === 'finished';
}

/** Sheets first, so that photos find their plants; then photos, labels and results. Measuring may go on after it. */
export async function runImport(
  context: Context,
  plan: ImportPlan,
  answers: ImportAnswers,
  watcher: Watcher,
): Promise<ImportOutcome> {
  const { project } = context;
  const { columns = {}, classes = [], ifLabelled = 'keep', measuring } = answers;
  const outcome: ImportOutcome = {
    isFinished: false,
    sheets: [],
    labels: null,
    results: [],
    passedOver: [],
    problems: [],
  };
  const { planClasses, storeLabels } = await import('./store-labels');
  // Before any photo is copied: a mistyped class would put the labels in under the wrong name.
  if (plan.labels) planClasses(project, plan.labels, { classes, ifLabelled });
  // Photos that bring their predictions are not measured again.
  const measuresLater = plan.labels !== null || plan.results.length > 0;
  const since = now();
  try {
    await importSheets(context, plan, columns, outcome);
    if (
      !(await importPhotos(context, plan, measuresLater ? { ...answers, measuring: undefined } : answers, watcher.stop))
    )
      return outcome;
    outcome.labels = plan.labels && (await storeLabels(project, plan.labels, { classes, ifLabelled }, since, watcher));
    if (watcher.stop?.aborted) return outcome;
    for (const { path, name } of plan.results) {
      const read = await outcomeOf(() => importResults(project, path));
      if ('value' in read) outcome.results.push({ name, count: read.value.count });
      const problem = 'value' in read ? read.value.problem && problemOf(read.value.problem) : read.problem;
      if (problem) outcome.problems.push({ file: name, problem });
    }
    if (measuring && measuresLater) predictWaiting(context, answers.task ?? project.settings.task, measuring);
    return { ...outcome, isFinished: true };
  } finally {
    if (measuresLater || plan.sheets.length > 0) context.emit({ kind: 'changed' });
  }
}
