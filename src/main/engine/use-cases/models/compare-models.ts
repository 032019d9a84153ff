import type { ModelComparison } from '#core/model/catalogue';
import { predictedResult, resultBy } from '#core/photo-sources';
import { Problem } from '#core/problem';
import type { Attempt, ModelFigures } from '#core/scoring/model-figures';
import { taskClassOf, taskOf } from '#core/tasks/definitions';
import { photoFile } from '../../files/project-layout';
import { runBatch } from '../../jobs/batch';
import { hasModel, modelInUse, storedModel } from '../../jobs/model-in-use';
import { Workers } from '../../jobs/workers';
import { annotatedPhoto } from '../../store/annotated-photo';
import { storeComparison } from '../../store/models';
import { storedFile } from '../../store/photos';
import type { Project } from '../../store/project';
import { plantsTrainedOn } from '../../store/trained-plants';
import { hasShippedModel, prepareModel, type PreparedModel } from '../../vision/inference/prepare-model';
import { workersFor } from '../../vision/inference/worker-count';
import { splitPhotos } from '../dataset/split-photos';

/** Runs a model on reviewed photos as `predict` would, and stores nothing. */
export async function scoreModel(
  { db, folder, settings: { task } }: Project,
  model: PreparedModel,
  photoIds: readonly string[],
  stop: AbortSignal,
  { workerCount = workersFor(photoIds.length), leastIou }: { workerCount?: number; leastIou?: number } = {},
): Promise<ModelFigures> {
  const { leastScored, score } = taskOf(task);
  const workers = new Workers(workerCount);
  const attempt = async (id: string): Promise<Attempt[]> => {
    const truth = resultBy('reviewed', annotatedPhoto(db, id));
    if (!truth) return [];
    const found = await workers.analyse({
      ...photoFile(folder, storedFile(db, id)),
      task,
      model: model.path,
      skeleton: 'default',
      minScore: leastScored,
    });
    return [{ found: predictedResult(task, found), truth }];
  };
  const attempts: Attempt[][] = [];
  const tryOne = async (id: string, index: number): Promise<void> => void (attempts[index] = await attempt(id));
  await runBatch(photoIds, workers, tryOne, () => undefined, stop).finally(() => workers.close());
  stop.throwIfAborted();
  const thresholds = Object.entries(model.description.thresholds).map(
    ([label, least]) => [taskClassOf(task, label), least] as const,
  );
  return score(attempts.flat(), Object.fromEntries(thresholds), leastIou);
}

/** The model in use, or the shipped one if this is it. */
async function rivalOf(project: Project, hash: string): Promise<PreparedModel | undefined> {
  const { task } = project.settings;
  const inUse = hasModel(project) ? await modelInUse(project) : undefined;
  if (inUse?.hash !== hash) return inUse;
  return hasShippedModel(task) ? prepareModel(undefined, task) : undefined;
}

/** Scores a stored model and its rival on the test part, less any plant that either of them learned from. */
export async function compareModels(project: Project, hash: string, stop: AbortSignal): Promise<ModelComparison> {
  const [model, old] = [await storedModel(project, hash), await rivalOf(project, hash)];
  const seen = new Set([model, old].flatMap((each) => (each ? [...plantsTrainedOn(project.db, each.hash)] : [])));
  const ids = (await splitPhotos(project)).parts.test.filter(({ plantId }) => !seen.has(plantId)).map(({ id }) => id);
  if (ids.length === 0) throw new Problem('noTestPhotos');
  const comparison = {
    photos: ids.length,
    old: old ? { name: old.name, figures: await scoreModel(project, old, ids, stop) } : null,
    figures: await scoreModel(project, model, ids, stop),
  };
  storeComparison(project.db, hash, comparison);
  return comparison;
}
