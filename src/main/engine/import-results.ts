import { readFile, stat } from 'node:fs/promises';
import { Problem } from '../../core/problem';
import { parseResults, RESULTS_START } from '../../core/results-file';
import { startOf } from './start-of-file';
import { runFor, showPrediction } from './store/predictions';
import type { Project } from './store/project';

const MOST_MEGABYTES = 300;

export const isResultsFile = async (path: string): Promise<boolean> =>
  /\.json$/i.test(path) && RESULTS_START.test(await startOf(path));

/** Stores what `measure` found elsewhere as predictions, for the photos that the project has. They are known by their content. */
export async function importResults(
  project: Project,
  path: string,
): Promise<{ photoIds: string[]; lacking: string[] }> {
  if ((await stat(path)).size > MOST_MEGABYTES * 1e6) throw new Problem('fileTooLarge', { limit: MOST_MEGABYTES });
  const { run, photos } = parseResults(new TextDecoder().decode(await readFile(path)));
  const { db, settings } = project;
  if (run.task !== settings.task) throw new Problem('resultsTask', { found: run.task, task: settings.task });
  const stored = { photoIds: [] as string[], lacking: [] as string[] };
  db.transaction(() => {
    const runId = runFor(db, { name: run.model, hash: run.modelSha256 }, run);
    for (const { file, sha256, analysis } of photos) {
      const id = db.one<{ id: string }>('SELECT id FROM photos WHERE hash = ?', sha256)?.id;
      if (id) showPrediction(db, runId, id, { analysis, device: run.device });
      if (id) stored.photoIds.push(id);
      else stored.lacking.push(file);
    }
  });
  return stored;
}
