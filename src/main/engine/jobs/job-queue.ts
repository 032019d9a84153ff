import type { FileProblem, JobStatus } from '#core/project';
import { dismissJob, jobProblems, triesAgain, unfinishedJobs, type Job } from '../store/jobs';
import type { Project } from '../store/project';
import { runAndFile } from './file-by-codes';
import { jobStatus, type JobWatcher } from './run-job';

interface Entry {
  job: Job;
  status: JobStatus;
  stop: AbortController;
}

/** An open project's jobs, run one after another, as each uses every core. */
export class JobQueue {
  private readonly entries = new Map<string, Entry>();
  private idle: Promise<void> = Promise.resolve();

  constructor(
    private readonly project: Project,
    private readonly watcher: JobWatcher,
  ) {
    for (const job of unfinishedJobs(project.db))
      this.entries.set(job.id, { job, status: jobStatus(project, job), stop: new AbortController() });
  }

  get statuses(): JobStatus[] {
    return [...this.entries.values()].map(({ status }) => status);
  }

  /** Settles when the job ends or is stopped. */
  add(job: Job): Promise<JobStatus> {
    const entry: Entry = {
      job,
      status: { ...jobStatus(this.project, job), state: 'queued' },
      stop: new AbortController(),
    };
    // A finished job gives way unless it alone names files that failed, and so does a stopped prediction, whose photos the new one covers.
    for (const { status } of this.entries.values()) {
      const isTold =
        status.state === 'finished' &&
        (status.failed === 0
          ? job.kind === 'import' || status.duplicates === 0
          : triesAgain(this.project.db, status.id, job.id));
      if (isTold && status.failed > 0) dismissJob(this.project.db, status.id);
      if (isTold || (status.state === 'stopped' && status.kind === 'predict' && job.kind === 'predict'))
        this.entries.delete(status.id);
    }
    this.entries.set(job.id, entry);
    const onStatus = (status: JobStatus): void => {
      entry.status = status;
      this.watcher.onStatus(status);
    };
    this.idle = this.idle.then(async () =>
      onStatus(await runAndFile(this.project, job, { ...this.watcher, onStatus }, entry.stop.signal)),
    );
    onStatus(entry.status);
    return this.idle.then(() => entry.status);
  }

  stop(id: string): void {
    this.entries.get(id)?.stop.abort();
  }

  resume(id: string): void {
    const entry = this.entries.get(id);
    if (entry?.status.state === 'stopped') void this.add(entry.job);
  }

  dismiss(id: string): void {
    this.stop(id);
    this.entries.delete(id);
    dismissJob(this.project.db, id);
  }

  problemsOf = (id: string): FileProblem[] => jobProblems(this.project.db, id);
  whenIdle = (): Promise<void> => this.idle;

  /** Gives the jobs that were under way or queued. */
  async stopAll(): Promise<string[]> {
    const live = this.statuses.filter(({ state }) => state === 'running' || state === 'queued').map(({ id }) => id);
    for (const id of live) this.stop(id);
    await this.idle;
    return live;
  }
}
