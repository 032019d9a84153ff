import type { ModelComparison, ModelEntry, TrainingStatus } from '#core/model/catalogue';
import { comparisonRows, comparisonVerdict, isImprovement, trainingFacts } from '#core/model/training-text';
import { outcomeOf, Problem } from '#core/problem';
import { draftScore } from '#core/teach/teaching';
import { explain, t } from '#core/translate';
import type { Project } from '../engine/store/project';
import { Context } from '../engine/use-cases/context';
import { compareModels } from '../engine/use-cases/models/compare-models';
import { addModel, adopt, fileOfModel, modelEntries } from '../engine/use-cases/models/project-models';
import { keepDraft, teach } from '../engine/use-cases/teach';
import { pythonFor } from '../engine/use-cases/training/choose-python';
import { train } from '../engine/use-cases/training/train';
import { discardPlan, unfinishedPlan } from '../engine/use-cases/training/training-plan';
import { inProject } from './in-project';
import { printJson, say, showLine } from './terminal';

export interface TrainOptions {
  minutes: number;
  python?: string;
  setUp?: boolean;
  restart?: boolean;
  adopt?: boolean;
}

export interface ModelsOptions {
  add?: string;
  compare?: string;
  adopt?: string;
}

function sayComparison(name: string, comparison: ModelComparison): void {
  const head = { name: '', old: comparison.old?.name ?? '', value: name };
  for (const row of [head, ...comparisonRows(comparison)])
    say(row.name.padEnd(34) + row.old.padStart(head.old.length + 2) + row.value.padStart(name.length + 4));
  say(comparisonVerdict(comparison));
}

/** By its name, the start of its hash, or `shipped`. */
async function entryNamed(project: Project, wanted: string): Promise<ModelEntry> {
  const entry = (await modelEntries(project)).find(
    ({ name, hash, origin }) =>
      name === wanted || (wanted.length >= 8 && hash.startsWith(wanted)) || (wanted === 'shipped' && origin === wanted),
  );
  if (!entry) throw new Problem('modelUnknown', { name: wanted });
  return entry;
}

function forScripts(project: Project, { card: _, trainedOn, ...entry }: ModelEntry): object {
  const file = fileOfModel(project, entry);
  return { ...entry, file, trainedOn: trainedOn.map(({ name }) => name) };
}

const showStatus = (status: TrainingStatus): void =>
  showLine([t(`models.phases.${status.phase}`), ...trainingFacts(status)].join(', '));

async function conclude(context: Context, folder: string, hash: string, isAdopted: boolean): Promise<void> {
  if (isAdopted) adopt(context, hash);
  const entry = await entryNamed(context.project, hash);
  say(t(isAdopted ? 'models.cli.adopted' : 'models.cli.notAdopted', { name: entry.name, folder }));
  printJson(forScripts(context.project, entry));
}

export function trainCommand(folder: string, options: TrainOptions): Promise<void> {
  return inProject(folder, async (context) => {
    const { project, stop } = context;
    const phase = t('models.phases.installing');
    if (options.setUp) say(phase);
    const python = await pythonFor(options, (done) => showLine(`${phase}: ${Math.floor(100 * done)}%`), stop);
    if (options.restart) await discardPlan(project);
    const unfinished = unfinishedPlan(project);
    const { minutes } = unfinished ?? options;
    say(t(unfinished ? 'models.cli.resuming' : 'models.cli.starting', { minutes, python }));
    const hash = await train(project, { python, minutes }, showStatus, stop);
    const { name } = await entryNamed(project, hash);
    say(t('models.cli.trained', { name }));
    const compared = await outcomeOf(() => compareModels(project, hash, stop));
    if ('value' in compared) sayComparison(name, compared.value);
    else if (!stop.aborted) say(explain(compared.problem));
    await conclude(context, folder, hash, !!options.adopt && 'value' in compared && isImprovement(compared.value));
  });
}

export function teachCommand(folder: string, options: { adopt?: boolean }): Promise<void> {
  return inProject(folder, async (context) => {
    const { project, stop } = context;
    const draft = await teach(
      project,
      () => [],
      (done) => showLine(`${t('teach.learning')} ${Math.floor(100 * done)}%`),
      stop,
    );
    const hash = await keepDraft(project, draft);
    say(draftScore(draft));
    sayComparison((await entryNamed(project, hash)).name, draft.comparison);
    if (draft.next) say(t('teach.cliNext', { name: draft.next.name }));
    await conclude(context, folder, hash, !!options.adopt && isImprovement(draft.comparison));
  });
}

export function modelsCommand(folder: string, { add, compare, adopt: chosen }: ModelsOptions): Promise<void> {
  return inProject(folder, async (context) => {
    const { project, stop } = context;
    if (add !== undefined) {
      const { name } = await entryNamed(project, await addModel(project, add));
      say(t('models.cli.added', { name }));
    }
    if (compare !== undefined) {
      const { name, hash } = await entryNamed(project, compare);
      sayComparison(name, await compareModels(project, hash, stop));
    }
    if (chosen !== undefined) {
      const { name, hash } = await entryNamed(project, chosen);
      adopt(context, hash);
      say(t('models.cli.adopted', { name }));
    }
    printJson({ models: (await modelEntries(project)).map((entry) => forScripts(project, entry)) });
  });
}
