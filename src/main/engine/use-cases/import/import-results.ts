import { readFile, stat } from 'node:fs/promises';
import pMap from 'p-map';
import { Problem } from '#core/problem';
import { parseResults, RESULTS_START } from '#core/results-file';
import { TASKS, type TaskName } from '#core/tasks/task';
import type { FoundFile, FoundFiles } from '../../files/find-files';
import { startOf } from '../../files/start-of-file';
import { photoWithHash } from '../../store/photos';
import { runFor, showPrediction } from '../../store/predictions';
import type { Project } from '../../store/project';

const MOST_MEGABYTES = 300;

/** Takes the results of `measure` out of the files that may be labels, and gives them. */
export async function takeResults(found: FoundFiles): Promise<(FoundFile & { task?: TaskName })[]> {
  const startOfResults = async ({ path }: FoundFile): Promise<RegExpExecArray | null> =>
    /\.json$/i.test(path) ? RESULTS_START.exec(await startOf(path).catch(() => '')) : null;
  const starts = await pMap(found.labels, startOfResults, { concurrency: 16 });
  const results = found.labels.flatMap((file, index) =>
    starts[index] ? { ...file, task: TASKS.find((task) => task === starts[index]?.[1]) } : [],
  );
  found.labels = found.labels.filter((_, index) => !starts[index]);
  return results;
}

/** Stores what `measure` found elsewhere as predictions, for the photos that the project has. They are known by their content. */
export async function importResults(project: Project, path: string): Promise<{ count: number; problem?: Problem }> {
  if ((await stat(path)).size > MOST_MEGABYTES * 1e6) throw new Problem('fileTooLarge', { limit: MOST_MEGABYTES });
  const { run, photos } = parseResults(new TextDecoder().decode(await readFile(path)));
  const { db, settings } = project;
  if (run.task !== settings.task) throw new Problem('resultsTask', { found: run.task, task: settings.task });
  const lacking: string[] = [];
  db.transaction(() => {
    const runId = runFor(db, { name: run.model, hash: run.modelSha256 }, run);
    for (const { file, sha256, prediction } of photos) {
      const id = photoWithHash(db, sha256)?.id;
      if (id) showPrediction(db, runId, id, { prediction, device: run.device });
      else lacking.push(file);
    }
  });
  const problem =
    lacking.length > 0 ? new Problem('resultsLacking', { count: lacking.length, name: lacking[0] }) : undefined;
  return { count: photos.length - lacking.length, problem };
}
