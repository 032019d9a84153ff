import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { FRESH_TRAINING, type TrainingStatus } from '#core/model/catalogue';
import { outcomeOf, Problem } from '#core/problem';
import { headlineOf } from '#core/scoring/model-figures';
import { taskOf } from '#core/tasks/definitions';
import { t } from '#core/translate';
import { photoPath } from '../../files/project-layout';
import { writeWhole } from '../../files/write-whole';
import { familiarise } from '../../jobs/familiarise';
import { runProgram } from '../../jobs/program';
import { TRAINER_PROCESS } from '../../jobs/python-environment';
import { storeModel } from '../../store/models';
import { storedFile } from '../../store/photos';
import type { Project } from '../../store/project';
import { withFinder } from '../../vision/inference/model-file';
import { prepareModel, type PreparedModel } from '../../vision/inference/prepare-model';
import { scoreModel } from '../models/compare-models';
import { keepModelFile, unusedName } from '../models/project-models';
import {
  beginPlan,
  discardPlan,
  holding,
  refuseIfRunning,
  START_FILES,
  statusOf,
  unfinishedPlan,
  workFolder,
  type TrainingPlan,
} from './training-plan';

/** A line of the trainer's output. */
const reportSchema = z.union([
  z.object({ step: z.number(), loss: z.number(), done: z.number(), device: z.string() }),
  z.object({ snapshot: z.literal(true) }),
]);

/** The loss is traced at most this many times, however long the run. */
const TRACE_POINTS = 300;

function reportIn(line: string): z.infer<typeof reportSchema> | undefined {
  try {
    return reportSchema.parse(JSON.parse(line));
  } catch {
    // Libraries print things of their own.
    return undefined;
  }
}

/** One stretch of a training, until it ends or is stopped. */
class TrainingRun {
  private readonly work: string;
  private readonly hasFinder: boolean;
  private last = { step: 0, device: '' };
  private watching: Promise<unknown> | undefined;

  constructor(
    private readonly project: Project,
    private readonly plan: TrainingPlan,
    private readonly onStatus: (status: TrainingStatus) => void,
    private readonly stop: AbortSignal,
  ) {
    this.work = workFolder(project);
    this.hasFinder = taskOf(project.settings.task).kind === 'skeleton';
  }

  private tell(): void {
    this.onStatus({ ...statusOf(this.plan), phase: 'training', device: this.last.device || null });
  }

  /** The trainer's latest files as one model, which the trainer will not write over. */
  private async latest(): Promise<PreparedModel> {
    const read = (name: string): Promise<Buffer> => readFile(join(this.work, name));
    const detector = await read('model.onnx');
    const path = join(this.work, 'latest.onnx');
    await writeWhole(path, this.hasFinder ? withFinder(detector, await read('plant-finder.onnx')) : detector);
    return prepareModel(path, this.project.settings.task);
  }

  /** Scores a model on the validation part while training goes on. A score that fails or comes too soon is only left out. */
  private watch(model: () => Promise<PreparedModel>): void {
    const { project, plan, stop } = this;
    if (plan.validationIds.length === 0) return;
    const { done } = plan;
    this.watching ??= outcomeOf(async () => {
      plan.scores.push([
        done,
        headlineOf(await scoreModel(project, await model(), plan.validationIds, stop, { workerCount: 1 })),
      ]);
      this.tell();
    }).finally(() => (this.watching = undefined));
  }

  private hear(line: string): void {
    const report = reportIn(line);
    if (!report) return;
    if ('snapshot' in report) return this.plan.done < 1 ? this.watch(() => this.latest()) : undefined;
    const { plan } = this;
    const done = Math.min(1, report.done);
    // After a crash the trainer goes back to its last checkpoint.
    if (done < plan.done)
      for (const name of ['losses', 'scores'] as const) plan[name] = plan[name].filter(([at]) => at <= done);
    if (done >= (plan.losses.at(-1)?.[0] ?? -1) + 1 / TRACE_POINTS) plan.losses.push([done, report.loss]);
    [plan.done, this.last] = [done, report];
    this.tell();
  }

  async through(python: string): Promise<void> {
    const { project, plan, work, stop } = this;
    const start = join(work, START_FILES.detector);
    if (plan.start && plan.scores.length === 0) this.watch(() => prepareModel(start, project.settings.task));
    const args = [
      ...['-m', 'trainer.fine_tune', work, '--task', plan.task, '--minutes', String(plan.minutes)],
      ...(plan.start ? ['--start', start] : []),
      ...(this.hasFinder ? ['--finder', join(work, START_FILES.finder)] : []),
    ];
    const onLine = (line: string): void => this.hear(line);
    const running = { ...TRAINER_PROCESS, onLine, stop, watchesInput: true };
    const { succeeded, complaints } = await runProgram(python, args, running);
    await this.watching;
    if (succeeded && plan.done === 1) return;
    stop.throwIfAborted();
    await writeWhole(join(work, 'errors.txt'), complaints.join('\n'));
    throw new Problem('trainingFailed', { reason: complaints.at(-1) ?? '', path: join(work, 'errors.txt') });
  }

  async keep(): Promise<string> {
    const { project, plan, last } = this;
    const { path, description } = await this.latest();
    const photos = plan.photoIds.map((id) => photoPath(project.folder, storedFile(project.db, id)));
    const hash = await keepModelFile(project, await familiarise(path, project.settings.task, photos));
    const training = { minutes: plan.minutes, steps: last.step, device: last.device, from: plan.start?.name ?? null };
    const name = unusedName(project, (number) => t('models.trainedName', { number }));
    storeModel(
      project,
      { hash, name, classes: description.classes, training },
      { parentHash: plan.start?.hash ?? null, photoIds: plan.photoIds },
    );
    return hash;
  }
}

/**
 * Goes on with the project's unfinished training, or begins one of so many minutes, and gives the new model's hash.
 * Once `stop` fires it throws, and can be called again.
 */
export async function train(
  project: Project,
  { python, minutes }: { python: string; minutes: number },
  onStatus: (status: TrainingStatus) => void,
  stop: AbortSignal,
): Promise<string> {
  refuseIfRunning(project);
  const unfinished = unfinishedPlan(project);
  onStatus({ ...(unfinished ? statusOf(unfinished) : FRESH_TRAINING), phase: 'preparing' });
  const plan = unfinished ?? (await beginPlan(project, minutes, stop));
  const run = new TrainingRun(project, plan, onStatus, stop);
  await holding(project, plan, () => run.through(python));
  const hash = await run.keep();
  await discardPlan(project);
  return hash;
}
