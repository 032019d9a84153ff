import { resolve } from 'node:path';
import { Problem, problemOf } from '../../core/problem';
import { SOURCES, type JobStatus } from '../../core/project';
import type { ReportDocument, ReportKind } from '../../core/reports/document';
import { TRIAL_SOURCES } from '../../core/reports/trial';
import { t } from '../../core/translate';
import type { ModelOptions } from '../engine/inference/prepare-model';
import { planImport, planPrediction } from '../engine/jobs/plan-job';
import { runJob } from '../engine/jobs/run-job';
import { findFiles, type FoundFile } from '../engine/photos/find-files';
import { projectReport } from '../engine/reports/project-report';
import { planSample } from '../engine/sample/create-sample';
import { jobProblems, type Job } from '../engine/store/jobs';
import { photoRows } from '../engine/store/photos';
import { storePlan } from '../engine/store/plan';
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

async function importSheet(
  project: Project,
  { path, name }: FoundFile,
  columns: Record<string, string>,
  isNamed: boolean,
): Promise<void> {
  try {
    const sheets = await (await import('../engine/sheets/sheet-file')).readSheetFile(path, columns);
    const changes = storePlan(
      project,
      sheets.flatMap(({ plants }) => plants),
    );
    const unread = sheets.flatMap((sheet) => sheet.unread);
    say(`${name}: ${t('cli.sheetDone', { ...changes })}`);
    if (unread.length > 0) say(`${name}: ${t('cli.unreadColumns', { names: unread.join(', ') })}`);
  } catch (error) {
    const problem = problemOf(error);
    // A folder of photos may hold any spreadsheet.
    if (!isNamed && (problem.code === 'sheetHeadings' || problem.code === 'sheetIsReport')) sayPassedOver([name]);
    else sayProblem({ file: name, problem });
  }
}

export interface ImportOptions {
  discCm?: number;
  /** From a sheet's heading to what it means. */
  column?: Record<string, string>;
}

export async function importFiles(
  folder: string,
  inputs: string[],
  { discCm, column = {} }: ImportOptions,
): Promise<void> {
  const found = await findFiles(inputs, true);
  sayPassedOver(found.passedOver);
  if (found.photos.length === 0) found.problems.forEach(sayProblem);
  if (found.photos.length + found.sheets.length === 0) throw new Problem('noPhotos');
  const project = isProject(folder) ? Project.open(folder) : Project.create(folder);
  const before = project.settings.discCm;
  if (discCm !== undefined) project.change({ discCm, discAsked: true });
  if (discCm !== undefined && before !== null && before !== discCm) say(t('cli.discChanged', { before, discCm }));
  for (const sheet of found.sheets)
    await importSheet(
      project,
      sheet,
      column,
      inputs.some((input) => resolve(input) === sheet.path),
    );
  if (found.photos.length > 0) await see(project, planImport(project, found, null));
  else project.db.close();
}

export async function predict(folder: string, options: ModelOptions): Promise<void> {
  const project = Project.open(folder);
  await see(project, await planPrediction(project, options));
}

async function reportOf(project: Project, kind: ReportKind, wanted: string): Promise<ReportDocument> {
  const among = <Name extends string>(sources: readonly Name[]): Name => {
    const source = sources.find((each) => each === wanted);
    if (!source) throw new Problem('reportSource', { kind, sources: sources.join(', ') });
    return source;
  };
  if (kind === 'photos') return projectReport(project, among(SOURCES));
  const { trialReport } = await import('../engine/reports/trial-report');
  return trialReport(project, kind, among(kind === 'accuracy' ? TRIAL_SOURCES.slice(0, 2) : TRIAL_SOURCES));
}

export async function report(
  folder: string,
  kind: ReportKind,
  { source, out }: { source: string; out?: string },
): Promise<void> {
  const project = Project.open(folder);
  const write = await outputTo(out);
  const result = await reportOf(project, kind, source);
  const lacking =
    source === 'ruler'
      ? []
      : photoRows(project.db).filter(({ status }) =>
          source === 'reviewed' ? status !== 'accepted' && status !== 'excluded' : status === 'waiting',
        );
  project.db.close();
  await write(result);
  if (lacking.length > 0)
    say(t(source === 'reviewed' ? 'cli.notReviewed' : 'cli.notPredicted', { count: lacking.length }));
}
