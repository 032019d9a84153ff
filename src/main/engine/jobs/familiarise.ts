import { readFile } from 'node:fs/promises';
import { familiarityOf, type Observation } from '#core/model/familiarity';
import { thinned } from '#core/numbers';
import type { TaskName } from '#core/tasks/task';
import { withFamiliarity } from '../vision/inference/model-file';
import { workersFor } from '../vision/inference/worker-count';
import { runBatch } from './batch';
import { Workers } from './workers';

const MOST_PHOTOS = 300;

/** Runs a freshly trained model on the photos that it learned from, and gives its file with what they were like. */
export async function familiarise(model: string, task: TaskName, photos: readonly string[]): Promise<Buffer> {
  const paths = thinned(photos, MOST_PHOTOS);
  const workers = new Workers(workersFor(paths.length));
  const observations: (Observation | undefined)[] = [];
  async function observe(path: string, index: number): Promise<void> {
    observations[index] = await workers.run('observe', { path, task, model, skeleton: 'default', ...workers.runsOn });
  }
  await runBatch(paths, workers, observe, () => undefined).finally(() => workers.close());
  return withFamiliarity(await readFile(model), familiarityOf(observations.filter((each) => each !== undefined)));
}
