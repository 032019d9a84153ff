import type { ModelOptions } from '../engine/inference/prepare-model';
import { planPrediction } from '../engine/jobs/plan-job';
import { planSample } from '../engine/sample/create-sample';
import { Project } from '../engine/store/project';
import { followJob } from './follow-job';
import { checkFree } from './terminal';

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

export async function tags(folder: string, { out }: { out: string }): Promise<void> {
  await checkFree(out);
  const project = Project.open(folder);
  await (await import('../engine/reports/tags')).writeTags(project, out);
  project.db.close();
}
