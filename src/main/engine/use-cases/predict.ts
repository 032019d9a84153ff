import type { ModelOptions } from '#core/model/model-options';
import type { TaskName } from '#core/tasks/task';
import { beginRun, hasModel } from '../jobs/model-in-use';
import { createJob, dismissJob, unfinishedJobs } from '../store/jobs';
import { storedFiles } from '../store/photos';
import { photosOutsideRun } from '../store/predictions';
import type { Context } from './context';

function queue(
  { db, project, jobs }: Context,
  task: TaskName,
  options: ModelOptions,
  photos: { id: string; name: string }[],
): void {
  const job = { kind: 'predict' as const, options, task: task === project.settings.task ? null : task };
  void jobs.add(
    createJob(
      db,
      job,
      photos.map(({ id, name }) => ({ name, subject: id })),
    ),
  );
}

/**
 * Queues the photos that their task's model has not measured with these settings, so running it again goes on where it stopped.
 * A model that is named is one of the project's task.
 */
export async function predict(context: Context, options: ModelOptions): Promise<void> {
  const { db, project } = context;
  const others =
    options.model === undefined
      ? storedFiles(db)
          .map(({ task }) => task)
          .filter((task) => hasModel(project, task))
      : [];
  const runs = [];
  for (const task of new Set([project.settings.task, ...others])) runs.push(await beginRun(project, task, options));
  for (const job of unfinishedJobs(db)) if (job.kind === 'predict') dismissJob(db, job.id);
  for (const { id, model, settings } of runs)
    queue(
      context,
      settings.task,
      { ...options, model: options.model && model.path },
      photosOutsideRun(db, settings.task, id),
    );
}

/** Queues the photos that have no prediction, and leaves imported ones on show. A task may have no model yet. */
export function predictWaiting(context: Context, task: TaskName, options: ModelOptions): void {
  const photos = photosOutsideRun(context.db, task);
  if (photos.length > 0 && (options.model !== undefined || hasModel(context.project, task)))
    queue(context, task, options, photos);
}
