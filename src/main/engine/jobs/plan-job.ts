import { Problem } from '../../../core/problem';
import { prepareModel, type ModelOptions } from '../inference/prepare-model';
import type { FoundFiles } from '../photos/find-files';
import { createJob, dismissJob, unfinishedJobs, type Job } from '../store/jobs';
import { photosOutsideRun, runFor } from '../store/predictions';
import type { Project } from '../store/project';

/** With model options, each photo is measured as soon as it is in. */
export function planImport({ db }: Project, { photos, problems }: FoundFiles, options: ModelOptions | null): Job {
  if (photos.length + problems.length === 0) throw new Problem('noPhotos');
  return createJob(
    db,
    'import',
    options,
    photos.map(({ name, path }) => ({ name, subject: path })),
    problems,
  );
}

/** Covers the photos that this model has not measured with these settings, so running it again goes on where it stopped. */
export async function planPrediction({ db }: Project, options: ModelOptions): Promise<Job> {
  const model = await prepareModel(options.model);
  const photos = photosOutsideRun(db, runFor(db, model, options));
  for (const job of unfinishedJobs(db)) if (job.kind === 'predict') dismissJob(db, job.id);
  return createJob(
    db,
    'predict',
    { ...options, model: options.model && model.path },
    photos.map(({ id, name }) => ({ name, subject: id })),
  );
}
