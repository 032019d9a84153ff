import { Problem } from '../../core/problem';
import { SOURCES } from '../../core/project';
import type { ReportDocument, ReportKind } from '../../core/reports/document';
import { TRIAL_SOURCES } from '../../core/reports/trial';
import { t } from '../../core/translate';
import type { ModelOptions } from '../engine/inference/prepare-model';
import { planPrediction } from '../engine/jobs/plan-job';
import { projectReport } from '../engine/reports/project-report';
import { planSample } from '../engine/sample/create-sample';
import { photoRows } from '../engine/store/photos';
import { Project } from '../engine/store/project';
import { followJob } from './follow-job';
import { outputTo, say } from './terminal';

export async function sample(folder: string): Promise<void> {
  const project = Project.create(folder);
  await followJob(project, planSample(project));
  project.db.close();
}

export async function predict(folder: string, options: ModelOptions): Promise<void> {
  const project = Project.open(folder);
  await followJob(project, await planPrediction(project, options));
  project.db.close();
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
