import { Problem } from '../../core/problem';
import type { JobStatus, Source } from '../../core/project';
import { t } from '../../core/translate';
import type { ModelOptions } from '../engine/inference/prepare-model';
import { planImport, planPrediction } from '../engine/jobs/plan-job';
import { runJob } from '../engine/jobs/run-job';
import { findFiles } from '../engine/photos/find-files';
import { projectReport } from '../engine/reports/project-report';
import { planSample } from '../engine/sample/create-sample';
import { jobProblems, type Job } from '../engine/store/jobs';
import { isProject, Project } from '../engine/store/project';
import { outputTo, say, sayDevice, sayPassedOver, sayProblem, showProgress } from './terminal';

/** Runs a job to its end or to Ctrl+C, and closes the project. */
async function see(project: Project, job: Job): Promise<void> {
  const stop = new AbortController();
  process.once('SIGINT', () => stop.abort());
  let deviceIsSaid = false;
  const onStatus = (status: JobStatus): void => {
    if (status.device && !deviceIsSaid) sayDevice(status.device);
    deviceIsSaid = status.device !== null;
    showProgress(status);
  };
  const { state, done, total, failed, duplicates, problem } = await runJob(project, job, { onStatus }, stop.signal);
  jobProblems(project.db, job.id).forEach(sayProblem);
  project.db.close();
  if (problem) throw new Problem(problem.code, problem.details);
  if (state === 'stopped') process.exitCode = 130;
  say(
    state === 'stopped'
      ? t('cli.stopped', { done, total })
      : t(`cli.done.${job.kind}`, { count: done - failed - duplicates, failed, duplicates }),
  );
}

export async function sample(folder: string): Promise<void> {
  const project = Project.create(folder);
  await see(project, planSample(project));
}

export async function importPhotos(folder: string, inputs: string[], { discCm }: { discCm?: number }): Promise<void> {
  const found = await findFiles(inputs);
  sayPassedOver(found.passedOver);
  if (found.photos.length === 0) {
    found.problems.forEach(sayProblem);
    throw new Problem('noPhotos');
  }
  const project = isProject(folder) ? Project.open(folder) : Project.create(folder);
  const before = project.settings.discCm;
  if (discCm !== undefined) project.change({ discCm, discAsked: true });
  if (discCm !== undefined && before !== null && before !== discCm) say(t('cli.discChanged', { before, discCm }));
  await see(project, planImport(project, found, null));
}

export async function predict(folder: string, options: ModelOptions): Promise<void> {
  const project = Project.open(folder);
  await see(project, await planPrediction(project, options));
}

export async function report(folder: string, { source, out }: { source: Source; out?: string }): Promise<void> {
  const project = Project.open(folder);
  const write = await outputTo(out);
  const result = projectReport(project, source);
  project.db.close();
  await write(result);
  const unmeasured = result.photos.filter(({ flags }) => flags.includes('notMeasured')).length;
  if (unmeasured > 0) say(t(source === 'reviewed' ? 'cli.notReviewed' : 'cli.notPredicted', { count: unmeasured }));
}
