import { readFileSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { FRESH_TRAINING, TRAINING_MINUTES, type TrainingStatus } from '#core/model/catalogue';
import { outcomeOf, Problem } from '#core/problem';
import { taskOf } from '#core/tasks/definitions';
import { writeWhole } from '../../files/write-whole';
import { hasModel, modelInUse } from '../../jobs/model-in-use';
import type { Project } from '../../store/project';
import { plantsTrainedOn } from '../../store/trained-plants';
import { readFinder } from '../../vision/inference/model-file';
import { hasShippedModel, prepareModel, type PreparedModel } from '../../vision/inference/prepare-model';
import { splitPhotos } from '../dataset/split-photos';
import { writeTrainingSet } from './training-set';

/** Scoring more than these while it trains would take too much of its time. */
const MOST_WATCHED_PHOTOS = 12;

/** A running training saves its plan this often. After a crash its process id may go to another program. */
const HEARTBEAT_MS = 15_000;

const trace = z.array(z.tuple([z.number(), z.number()]));

/** A training that has begun: what it needs to go on, and how far it has come. */
const planSchema = z.object({
  task: z.string(),
  minutes: z.number().min(TRAINING_MINUTES.least).max(TRAINING_MINUTES.most),
  start: z.object({ hash: z.string(), name: z.string() }).nullable(),
  photoIds: z.array(z.string()),
  validationIds: z.array(z.string()),
  /** The process that is running it. */
  pid: z.int().positive().nullable(),
  done: z.number(),
  losses: trace,
  scores: trace,
});
export type TrainingPlan = z.infer<typeof planSchema>;

export const workFolder = ({ folder }: Project): string => join(folder, 'cache', 'training');
export const START_FILES = { detector: 'start.onnx', finder: 'start-finder.onnx' };
const planFile = (project: Project): string => join(workFolder(project), 'plan.json');

const savePlan = (project: Project, plan: TrainingPlan): Promise<void> =>
  writeWhole(planFile(project), JSON.stringify(plan));

/** The cache may be deleted, so a plan that cannot be read is no plan. */
export function unfinishedPlan(project: Project): TrainingPlan | undefined {
  try {
    const plan = planSchema.parse(JSON.parse(readFileSync(planFile(project), 'utf8')));
    return plan.task === project.settings.task ? plan : undefined;
  } catch {
    return undefined;
  }
}

export const statusOf = ({ done, losses, scores, minutes }: TrainingPlan): TrainingStatus => ({
  ...FRESH_TRAINING,
  phase: 'stopped',
  done,
  secondsLeft: Math.ceil(60 * minutes * (1 - done)),
  losses,
  scores,
});

/** The window and the command line can share a project, but not its checkpoint. */
export function refuseIfRunning(project: Project): void {
  const pid = unfinishedPlan(project)?.pid;
  if (!pid || pid === process.pid || Date.now() - statSync(planFile(project)).mtimeMs > 4 * HEARTBEAT_MS) return;
  try {
    process.kill(pid, 0);
  } catch {
    return;
  }
  throw new Problem('trainingElsewhere');
}

/** Keeps the plan saved, and marked as ours, while `work` runs. One that got nowhere is not worth going on with. */
export async function holding(project: Project, plan: TrainingPlan, work: () => Promise<void>): Promise<void> {
  const mark = (): Promise<void> => savePlan(project, { ...plan, pid: process.pid });
  await mark();
  const heartbeat = setInterval(() => void outcomeOf(mark), HEARTBEAT_MS);
  try {
    await work();
  } finally {
    clearInterval(heartbeat);
    await savePlan(project, { ...plan, pid: null });
    if (plan.done === 0) await rm(planFile(project));
  }
}

export async function discardPlan(project: Project): Promise<void> {
  refuseIfRunning(project);
  await rm(workFolder(project), { recursive: true, force: true });
}

/** The model in use, unless our trainer cannot go on from it: a YOLO, a taught one, or a soybean model that lacks today's pod head and stem map. */
async function startingModel(project: Project): Promise<PreparedModel | undefined> {
  const { task } = project.settings;
  const inUse = hasModel(project) ? await modelInUse(project) : undefined;
  const { description } = inUse ?? {};
  const isOurs = description?.kind === 'detector' && !description.isTaught;
  if (isOurs && ('tiles' in description || description.stemMap)) return inUse;
  return hasShippedModel(task) ? prepareModel(undefined, task) : undefined;
}

/** Copies all that the trainer reads, so that later edits cannot change a run that is under way. */
export async function beginPlan(project: Project, minutes: number, stop: AbortSignal): Promise<TrainingPlan> {
  const { task } = project.settings;
  const work = workFolder(project);
  const { train, validation } = (await splitPhotos(project)).parts;
  if (train.length === 0) throw new Problem('nothingToLearn');
  await discardPlan(project);
  const { photoIds, shapes } = await writeTrainingSet(
    project,
    train.map(({ id }) => id),
    work,
    stop,
  );
  if (shapes === 0) throw new Problem('nothingToLearn');
  const start = await startingModel(project);
  if (start) await writeWhole(join(work, START_FILES.detector), readFileSync(start.path));
  if (taskOf(task).kind === 'skeleton')
    await writeWhole(join(work, START_FILES.finder), (await readFinder(start?.path)).bytes);
  const seen = plantsTrainedOn(project.db, start?.hash ?? '');
  return {
    task,
    minutes,
    start: start ? { hash: start.hash, name: start.name } : null,
    photoIds,
    validationIds: validation
      .filter(({ plantId }) => !seen.has(plantId))
      .slice(0, MOST_WATCHED_PHOTOS)
      .map(({ id }) => id),
    pid: null,
    done: 0,
    losses: [],
    scores: [],
  };
}
