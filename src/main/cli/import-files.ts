import type { ImportChoices, ImportResult } from '#core/dataset/label-import';
import { importSentences, previewSentences } from '#core/dataset/sentences';
import type { ModelOptions } from '#core/model/model-options';
import { Problem } from '#core/problem';
import { taskOf } from '#core/tasks/definitions';
import type { TaskName } from '#core/tasks/task';
import { t } from '#core/translate';
import { Context } from '../engine/use-cases/context';
import { isEmptyPlan, planImport, type ImportPlan } from '../engine/use-cases/import/plan-import';
import { previewOf } from '../engine/use-cases/import/read-label-set';
import { runImport, type ImportOutcome } from '../engine/use-cases/import/run-import';
import { suggestedStrays } from '../engine/use-cases/plants';
import { INTERRUPTED, type OpenProject } from './in-project';
import { openForImport, type ProjectOptions } from './open-for-import';
import { say, sayPassedOver, sayProblem, showProgress } from './terminal';

export interface ImportOptions extends ProjectOptions, ModelOptions {
  predict?: boolean;
  tag?: string[];
  /** From a sheet's heading to what it means. */
  column?: Record<string, string>;
  class?: ImportChoices['classes'];
  ifLabelled?: ImportChoices['ifLabelled'];
}

function sayPlan({ passedOver, labels }: ImportPlan): void {
  sayPassedOver(passedOver);
  labels?.problems.forEach(sayProblem);
  if (!labels?.labelled.length) return;
  const preview = previewOf(labels);
  const formats = preview.formats.map(([format]) => t(`dataset.formats.${format}`)).join(', ');
  const classes = preview.classes.map(({ name, shapes }) => `${name} ${shapes}`).join(', ');
  say(t('dataset.cli.found', { count: preview.photos.labelled, formats, classes: classes || '0' }));
  previewSentences(preview).forEach(say);
}

function sayLabels(result: ImportResult, task: TaskName, { ifLabelled }: ImportOptions): void {
  // Keeping a person's labels is no failure where it was asked for.
  result.problems.filter(({ problem }) => problem.code !== 'labelsKept' || !ifLabelled).forEach(sayProblem);
  importSentences(result).forEach(say);
  if (result.photos.kept > 0 && !ifLabelled) say(t('dataset.cli.kept'));
  const measured = Object.keys(taskOf(task).classes);
  if (result.newClasses.length > 0 && measured.length > 0 && !measured.some((name) => result.classes.includes(name)))
    say(t('dataset.cli.otherClasses', { task, names: measured.join(', ') }));
}

function sayOutcome({ sheets, results, passedOver, problems }: ImportOutcome): void {
  for (const { name, unread, mayCountMainStem, ...changes } of sheets) {
    say(`${name}: ${t('cli.sheetDone', changes)}`);
    for (const column of mayCountMainStem) say(`${name}: ${t('cli.branchesAssumed', { column })}`);
    if (unread.length > 0) say(`${name}: ${t('cli.unreadColumns', { names: unread.join(', ') })}`);
  }
  for (const { name, count } of results) say(`${name}: ${t('cli.resultsDone', { count })}`);
  sayPassedOver(passedOver);
  problems.forEach(sayProblem);
}

const MOST_STRAYS_SAID = 20;

function sayStrays(context: Context): void {
  const strays = suggestedStrays(context);
  for (const { name, plants } of strays.slice(0, MOST_STRAYS_SAID))
    say(`${name}: ${t('stray.mayBe', { names: plants.join(', ') })}`);
  if (strays.length > 0) say(t('stray.cli', { count: strays.length }));
}

export async function importFiles(folder: string, inputs: string[], options: ImportOptions): Promise<void> {
  const { model, skeleton, minScore, device } = options;
  const isNew = !Context.exists(folder);
  let opened: OpenProject | undefined;
  try {
    const plan = await planImport(inputs, {
      isNew,
      open: ({ task, hasPhotos }) =>
        (opened = openForImport(folder, { task: isNew ? task : undefined, ...options }, hasPhotos)).context,
    });
    sayPlan(plan);
    if (!opened || isEmptyPlan(plan)) {
      plan.problems.forEach(sayProblem);
      throw new Problem('noPhotos');
    }
    const { context } = opened;
    const answers = {
      columns: options.column,
      classes: options.class,
      ifLabelled: options.ifLabelled,
      tags: options.tag,
      givenScales: (['discCm', 'cmPerPx'] as const).filter((name) => options[name] !== undefined),
      measuring: options.predict ? { model, skeleton, minScore, device } : undefined,
    };
    const outcome = await runImport(context, plan, answers, { onProgress: showProgress, stop: context.stop });
    sayOutcome(outcome);
    sayStrays(context);
    if (outcome.labels && plan.labels?.labelled.length)
      sayLabels(outcome.labels, context.project.settings.task, options);
    if (!outcome.isFinished) process.exitCode ??= INTERRUPTED;
  } finally {
    await opened?.close();
  }
}
