import { outcomeOf, Problem } from '../../core/problem';
import type { JobStatus } from '../../core/project';
import { explain, t } from '../../core/translate';
import { runAndFile } from '../engine/jobs/file-by-codes';
import { backUp, isBackupDue } from '../engine/safety/backups';
import { jobProblems, type Job } from '../engine/store/jobs';
import type { Project } from '../engine/store/project';
import { say, sayDevice, sayProblem, showProgress } from './terminal';

/** Runs a job to its end or to Ctrl+C. */
export async function followJob(project: Project, job: Job): Promise<void> {
  const stop = new AbortController();
  process.once('SIGINT', () => stop.abort());
  let deviceIsSaid = false;
  const onStatus = (status: JobStatus): void => {
    if (status.device && !deviceIsSaid) sayDevice(status.device);
    deviceIsSaid = status.device !== null;
    showProgress(status);
  };
  const { state, done, total, failed, duplicates, problem } = await runAndFile(project, job, { onStatus }, stop.signal);
  jobProblems(project.db, job.id).forEach(sayProblem);
  if (problem) throw new Problem(problem.code, problem.details);
  const backup = await outcomeOf(() => isBackupDue(project.folder) && backUp(project.folder, 'routine'));
  if ('problem' in backup) {
    say(t('problems.backupFailed', { reason: explain(backup.problem) }));
    process.exitCode = 1;
  }
  if (state === 'stopped') process.exitCode = 130;
  say(
    state === 'stopped'
      ? t('cli.stopped', { done, total })
      : t(`cli.done.${job.kind === 'codes' ? 'import' : job.kind}`, {
          count: done - failed - duplicates,
          failed,
          duplicates,
        }),
  );
}
