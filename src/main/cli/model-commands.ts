import type { ModelComparison, ModelEntry, TrainingStatus } from '../../core/model/catalogue';
import { comparisonRows, comparisonVerdict, isImprovement, trainingFacts } from '../../core/model/training-text';
import { outcomeOf, Problem } from '../../core/problem';
import { explain, t } from '../../core/translate';
import { shippedModel } from '../engine/installation';
import { compareModels } from '../engine/models/compare-models';
import { addModel, adopt, modelEntries } from '../engine/models/project-models';
import { modelPath } from '../engine/store/models';
import { Project } from '../engine/store/project';
import { choosePython, findPython, setUpPython } from '../engine/training/python';
import { train } from '../engine/training/train';
import { discardPlan, unfinishedPlan } from '../engine/training/training-plan';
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

/** Runs `work` on the project until it ends or Ctrl+C is pressed. */
async function untilInterrupted(
  folder: string,
  work: (project: Project, stop: AbortSignal) => Promise<void>,
): Promise<void> {
  const project = Project.open(folder);
  const stop = new AbortController();
  process.once('SIGINT', () => stop.abort());
  try {
    await work(project, stop.signal);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    say(t('models.cli.stopped'));
    process.exitCode = 130;
  } finally {
    project.db.close();
  }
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

function forScripts({ folder, settings }: Project, { card: _, trainedOn, ...entry }: ModelEntry): object {
  const file = entry.origin === 'shipped' ? shippedModel(settings.task) : modelPath(folder, entry.hash);
  return { ...entry, file, trainedOn: trainedOn.map(({ name }) => name) };
}

function pythonFor({ python, setUp }: TrainOptions, stop: AbortSignal): Promise<string> {
  if (!setUp) return python === undefined ? findPython() : choosePython(python);
  const phase = t('models.phases.installing');
  say(phase);
  return setUpPython((done) => showLine(`${phase}: ${Math.floor(100 * done)}%`), stop);
}

const showStatus = (status: TrainingStatus): void =>
  showLine([t(`models.phases.${status.phase}`), ...trainingFacts(status)].join(', '));

export function trainCommand(folder: string, options: TrainOptions): Promise<void> {
  return untilInterrupted(folder, async (project, stop) => {
    const python = await pythonFor(options, stop);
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
    const isAdopted = options.adopt && 'value' in compared && isImprovement(compared.value);
    if (isAdopted) adopt(project, hash);
    say(t(isAdopted ? 'models.cli.adopted' : 'models.cli.notAdopted', { name, folder }));
    printJson(forScripts(project, await entryNamed(project, hash)));
  });
}

export function modelsCommand(folder: string, { add, compare, adopt: chosen }: ModelsOptions): Promise<void> {
  return untilInterrupted(folder, async (project, stop) => {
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
      adopt(project, hash);
      say(t('models.cli.adopted', { name }));
    }
    printJson({ models: (await modelEntries(project)).map((entry) => forScripts(project, entry)) });
  });
}
