import { prepareModel, type ModelOptions, type PreparedModel } from '../inference/prepare-model';
import { modelInUse } from '../models/project-models';
import type { FoundFiles } from '../photos/find-files';
import { createJob, dismissJob, unfinishedJobs, type Job } from '../store/jobs';
import { photosOutsideRun, runFor } from '../store/predictions';
import type { Project } from '../store/project';

export interface Run {
  id: string;
  model: PreparedModel;
  settings: ModelOptions;
}

export async function beginRun(project: Project, options: ModelOptions): Promise<Run> {
  const { db } = project;
  const settings = { ...options, task: project.settings.task };
  const model = await (settings.model === undefined
    ? modelInUse(project)
    : prepareModel(settings.model, settings.task));
  return { id: runFor(db, model, settings), model, settings };
}

/** With model options, each photo is measured as soon as it is in. */
export function planImport({ db }: Project, { photos, problems }: FoundFiles, options: ModelOptions | null): Job {
  return createJob(
    db,
    'import',
    options,
    photos.map(({ name, path }) => ({ name, subject: path })),
    problems,
  );
}

/** Covers the photos that this model has not measured with these settings, so running it again goes on where it stopped. */
export async function planPrediction(project: Project, options: ModelOptions): Promise<Job> {
  const { db } = project;
  const { id: runId, model } = await beginRun(project, options);
  const photos = photosOutsideRun(db, runId);
  for (const job of unfinishedJobs(db)) if (job.kind === 'predict') dismissJob(db, job.id);
  return createJob(
    db,
    'predict',
    { ...options, model: options.model && model.path },
    photos.map(({ id, name }) => ({ name, subject: id })),
  );
}
