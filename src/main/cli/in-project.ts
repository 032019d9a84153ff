import type { AppEvent } from '#core/api/calls';
import { problemOf } from '#core/problem';
import type { JobStatus } from '#core/project';
import { t } from '#core/translate';
import { backUpIfDue } from '../engine/use-cases/backups';
import { Context, type Opening } from '../engine/use-cases/context';
import { fail, say, sayDevice, sayProblem, showProgress } from './terminal';

/** The exit code after Ctrl+C. */
export const INTERRUPTED = 130;

/** A project that a command has open: it prints its jobs' progress, stops on Ctrl+C, and is backed up after a job. */
export class OpenProject {
  readonly context: Context;
  private hasRunJobs = false;
  private saidDevice: JobStatus['device'] = null;

  /** With `onEvent`, that does the talking, and a job that went well ends without a word. */
  constructor(
    opening: Opening,
    private readonly onEvent?: (event: AppEvent) => void,
  ) {
    this.context = Context.open(opening, (event) => onEvent?.(event), { onStatus: (status) => this.follow(status) });
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void this.context.interrupt());
  }

  private follow(status: JobStatus): void {
    const { id, kind, state, device, done, total, failed, duplicates, problem } = status;
    this.hasRunJobs = true;
    if (state === 'queued' || (state === 'running' && this.onEvent)) return;
    if (state === 'running') {
      if (device && device !== this.saidDevice) sayDevice((this.saidDevice = device));
      return showProgress(status);
    }
    this.context.jobs.problemsOf(id).forEach(sayProblem);
    if (problem) return fail(problem);
    if (kind === 'codes' || this.onEvent) return;
    if (state === 'stopped') process.exitCode = INTERRUPTED;
    say(
      state === 'stopped'
        ? t('cli.stopped', { done, total })
        : t(`cli.done.${kind}`, { count: done - failed - duplicates, failed, duplicates }),
    );
  }

  /** Waits for the jobs that are queued. */
  async close(): Promise<void> {
    const { context } = this;
    await context.jobs.whenIdle();
    await context.close();
    if (this.hasRunJobs) await backUpIfDue(context.project.folder).catch((error: unknown) => fail(problemOf(error)));
  }
}

export async function inProject(folder: string, work: (context: Context) => unknown): Promise<void> {
  const opened = new OpenProject({ folder, ifMissing: 'fail' });
  try {
    await work(opened.context);
  } catch (error) {
    if (!opened.context.stop.aborted) throw error;
    say(t('cli.interrupted'));
    process.exitCode = INTERRUPTED;
  } finally {
    await opened.close();
  }
}
