import { CPU } from '#core/devices';
import type { Prediction } from '#core/photo-result';
import { DISK_PROBLEMS, outcomeOf, problemOf, type ProblemCode, type ProblemData } from '#core/problem';
import type { JobStatus, Progress } from '#core/project';
import { photoFile, type Ingested } from '../files/project-layout';
import { now } from '../store/database';
import { namesakesAmong, type Namesakes } from '../store/filing';
import { countItems, settleItem, waitingItems, type ItemState, type Job, type JobItem } from '../store/jobs';
import { addPhoto, storedFile, type AddedPhoto } from '../store/photos';
import { hasPrediction, showPrediction } from '../store/predictions';
import type { Project } from '../store/project';
import { chooseDevice } from '../vision/inference/choose-device';
import { MODEL_PROBLEMS } from '../vision/inference/prepare-model';
import { workersFor } from '../vision/inference/worker-count';
import { runBatch } from './batch';
import { beginRun, hasModel, type Run } from './model-in-use';
import { Workers } from './workers';

export interface JobWatcher {
  onStatus(status: JobStatus): void;
  onPhoto?(photoId: string): void;
}

/** These would befall every other photo too, so the job stops with its items still waiting. */
const STOPPING_PROBLEMS: ProblemCode[] = [
  ...DISK_PROBLEMS,
  'projectReadOnly',
  'projectBusy',
  'projectDamaged',
  ...MODEL_PROBLEMS,
];

export function jobStatus({ db }: Project, { id, kind }: Job): JobStatus {
  const { waiting, done, duplicate, failed } = countItems(db, id);
  const settled = done + duplicate + failed;
  const state = waiting > 0 ? 'stopped' : 'finished';
  return {
    id,
    kind,
    state,
    done: settled,
    total: settled + waiting,
    secondsLeft: null,
    device: null,
    failed,
    duplicates: duplicate,
    problem: null,
  };
}

/** One stretch of work on a job. Each item is settled in the store as it ends, so a job can be stopped or killed at any point. */
class JobRun {
  private readonly startedAt = now();
  private readonly halt = new AbortController();
  /** Photos enter the store in the job's order, so that of two identical files the first is always the one kept. */
  private lastAdded: Promise<unknown> = Promise.resolve();
  private namesakes?: Namesakes;

  constructor(
    private readonly project: Project,
    private readonly job: Job,
    private readonly watcher: JobWatcher,
    private readonly status: JobStatus,
    private readonly workers: Workers,
    private readonly run?: Run,
  ) {}

  async through(items: JobItem[], stop?: AbortSignal): Promise<void> {
    this.namesakes = namesakesAmong(items.map(({ subject }) => subject));
    const doneBefore = this.status.done;
    stop?.addEventListener('abort', () => this.halt.abort());
    if (stop?.aborted) return;
    const onProgress = ({ done, secondsLeft }: Progress): void =>
      this.watcher.onStatus({ ...this.status, done: doneBefore + done, secondsLeft });
    await runBatch(items, this.workers, (item) => this.attempt(item), onProgress, this.halt.signal);
  }

  private async attempt(item: JobItem): Promise<void> {
    const outcome = await outcomeOf(() => this.work(item));
    if ('value' in outcome) return;
    if (STOPPING_PROBLEMS.includes(outcome.problem.code)) {
      this.status.problem = outcome.problem;
      this.halt.abort();
    } else this.settle(item, 'failed', outcome.problem);
  }

  private settle({ position }: JobItem, state: ItemState, problem?: ProblemData): void {
    settleItem(this.project.db, this.job.id, position, state, problem);
    if (state === 'failed') this.status.failed++;
    if (state === 'duplicate') this.status.duplicates++;
  }

  private bringIn({ name, subject }: JobItem): Promise<AddedPhoto & { prediction?: Prediction }> {
    const { folder, db } = this.project;
    const { run, workers } = this;
    if (this.job.kind === 'predict') return Promise.resolve({ id: subject });
    const isSample = this.job.kind === 'sample';
    const measuring = run && {
      ...run.settings,
      model: run.model.path,
      ...workers.runsOn,
    };
    const ingesting: Promise<Ingested & { prediction?: Prediction }> = isSample
      ? workers.run('ingestSample', { folder, index: Number(subject) })
      : workers.run('ingest', { folder, path: subject, measuring });
    const added = Promise.allSettled([ingesting, this.lastAdded]).then(async () => {
      const { prediction, ...ingested } = await ingesting;
      return {
        ...addPhoto(
          db,
          { name, path: isSample ? name : subject },
          { ...ingested, task: this.job.task ?? undefined },
          this.startedAt,
          this.namesakes,
        ),
        prediction,
      };
    });
    this.lastAdded = added;
    return added;
  }

  private async work(item: JobItem): Promise<void> {
    const { id, duplicateOf, isRepaired, prediction: atHand } = await this.bringIn(item);
    const { db } = this.project;
    const { run, workers } = this;
    let nearby: string[] = [];
    try {
      const prediction = atHand ?? (await this.analyse(id));
      db.transaction(() => {
        // A photo that was there already may be of another task.
        if (run && storedFile(db, id).task === run.settings.task && (prediction || duplicateOf === undefined))
          nearby = showPrediction(db, run.id, id, prediction && { prediction, device: workers.runsOn.device });
        if (duplicateOf === undefined)
          this.settle(item, 'done', isRepaired ? { code: 'repaired', details: {} } : undefined);
        else this.settle(item, 'duplicate', { code: 'duplicate', details: { name: duplicateOf } });
      });
    } finally {
      for (const changed of new Set([id, ...nearby])) this.watcher.onPhoto?.(changed);
    }
  }

  /** Nothing, if this job does not measure or its run has measured the photo before. */
  private analyse(photoId: string): Promise<Prediction> | undefined {
    const { folder, db } = this.project;
    const { run, workers } = this;
    if (!run || hasPrediction(db, run.id, photoId)) return undefined;
    return workers.analyse({
      ...run.settings,
      model: run.model.path,
      ...photoFile(folder, storedFile(db, photoId)),
    });
  }
}

/** Works through a job's waiting items until they are done or `stop` fires. */
export async function runJob(project: Project, job: Job, watcher: JobWatcher, stop?: AbortSignal): Promise<JobStatus> {
  const status: JobStatus = { ...jobStatus(project, job), state: 'running' };
  const items = waitingItems(project.db, job.id);
  try {
    if (items.length > 0) {
      watcher.onStatus({ ...status });
      // A custom task has no model until one is trained, and its photos are then only imported.
      const task = job.task ?? project.settings.task;
      const options = job.kind === 'predict' || hasModel(project, task) ? job.options : null;
      const run = options ? await beginRun(project, task, options) : undefined;
      const accelerator = run ? await chooseDevice(run.settings.device, run.model, items.length) : CPU;
      if (run) status.device = accelerator.device;
      watcher.onStatus({ ...status });
      const workers = new Workers(workersFor(items.length), accelerator);
      await new JobRun(project, job, watcher, status, workers, run).through(items, stop).finally(() => workers.close());
    }
  } catch (error) {
    status.problem = problemOf(error);
  }
  return { ...jobStatus(project, job), device: status.device, problem: status.problem };
}
