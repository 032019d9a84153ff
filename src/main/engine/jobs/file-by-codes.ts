import { outcomeOf } from '#core/problem';
import type { JobStatus, Progress } from '#core/project';
import { photoFile } from '../files/project-layout';
import { photosNeedingCodes, refile, storeCodes } from '../store/filing';
import type { Job } from '../store/jobs';
import { storedFile } from '../store/photos';
import type { Project } from '../store/project';
import { workersFor } from '../vision/inference/worker-count';
import { runBatch } from './batch';
import { runJob, type JobWatcher } from './run-job';
import { Workers } from './workers';

/** Reads the codes in the photos that need it, and gives those that then moved to another plant. It resumes by itself. */
async function fileByCodes(
  { db, folder }: Project,
  onProgress: (progress: Progress) => void,
  stop?: AbortSignal,
): Promise<string[]> {
  const photoIds = photosNeedingCodes(db);
  if (photoIds.length === 0) return [];
  const workers = new Workers(workersFor(photoIds.length));
  async function read(id: string): Promise<void> {
    // A photo that cannot be read is named by the job that measures it.
    const codes = await outcomeOf(() => workers.run('readCodes', photoFile(folder, storedFile(db, id))));
    if ('value' in codes) storeCodes(db, id, codes.value);
  }
  await runBatch(photoIds, workers, read, onProgress, stop).finally(() => workers.close());
  return refile(db);
}

/** A job, and then the codes of any photos that their names did not place. */
export async function runAndFile(
  project: Project,
  job: Job,
  watcher: JobWatcher,
  stop?: AbortSignal,
): Promise<JobStatus> {
  const status = await runJob(project, job, watcher, stop);
  if (status.state !== 'finished' || job.kind === 'predict') return status;
  const onProgress = (progress: Progress): void =>
    watcher.onStatus({ ...status, ...progress, kind: 'codes', state: 'running' });
  const moved = await outcomeOf(() => fileByCodes(project, onProgress, stop));
  if ('problem' in moved) return { ...status, problem: moved.problem };
  for (const id of moved.value) watcher.onPhoto?.(id);
  return job.kind === 'codes' ? { ...status, done: moved.value.length, total: moved.value.length } : status;
}
