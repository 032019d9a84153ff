import type { AppEvent } from '#core/api/calls';
import { firstSettings, type Progress } from '#core/project';
import type { TaskName } from '#core/tasks/task';
import { JobQueue } from '../jobs/job-queue';
import type { JobWatcher } from '../jobs/run-job';
import type { Database } from '../store/database';
import { isProject, Project } from '../store/project';

export interface Opening {
  folder: string;
  ifMissing: 'fail' | 'create' | 'sample';
  /** Of a project that is made. */
  task?: TaskName;
}

/** Shared by all use cases: the open project, its jobs, and the event sink. */
export class Context {
  readonly jobs: JobQueue;
  private readonly closing = new AbortController();
  private readonly running = new Set<Promise<unknown>>();

  private constructor(
    readonly project: Project,
    readonly emit: (event: AppEvent) => void,
    watcher: JobWatcher,
  ) {
    this.jobs = new JobQueue(project, watcher);
  }

  static open({ folder, ifMissing, task }: Opening, emit: Context['emit'], watcher: JobWatcher): Context {
    const isNew = ifMissing !== 'fail' && !isProject(folder);
    return new Context(isNew ? Project.create(folder, firstSettings(task)) : Project.open(folder), emit, watcher);
  }

  static exists = isProject;

  get db(): Database {
    return this.project.db;
  }

  /** Fires when the project is closed, or a command is interrupted. */
  get stop(): AbortSignal {
    return this.closing.signal;
  }

  /** The store stays open until this work has ended. */
  holdFor<T>(work: Promise<T>): Promise<T> {
    this.running.add(work);
    return work.finally(() => this.running.delete(work));
  }

  async interrupt(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled([this.jobs.stopAll(), ...this.running]);
    // Work that was ending may have queued one more.
    await this.jobs.stopAll();
  }

  async close(): Promise<void> {
    await this.interrupt();
    this.db.close();
  }
}

/** Follows long work, and may stop it. */
export interface Watcher {
  onProgress(progress: Progress): void;
  stop?: AbortSignal;
}
