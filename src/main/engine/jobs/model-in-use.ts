import type { ModelOptions } from '#core/model/model-options';
import { Problem } from '#core/problem';
import type { TaskName } from '#core/tasks/task';
import { isIntact } from '../files/hashed-file';
import { modelPath } from '../files/project-layout';
import { adoptedModel, storedModels } from '../store/models';
import { runFor } from '../store/predictions';
import type { Project } from '../store/project';
import { hasShippedModel, prepareModel, type PreparedModel } from '../vision/inference/prepare-model';

export const hasModel = (project: Project, task = project.settings.task): boolean =>
  hasShippedModel(task) || adoptedModel(project, task) !== undefined;

export async function storedModel(
  project: Project,
  hash: string,
  task = project.settings.task,
): Promise<PreparedModel> {
  const stored = storedModels(project, task).find((model) => model.hash === hash);
  if (!stored) throw new Problem('modelUnknown', { name: hash });
  const path = modelPath(project.folder, hash);
  if (!(await isIntact({ path, hash }))) throw new Problem('modelDamaged', { name: stored.name });
  return { ...(await prepareModel(path, task)), name: stored.name };
}

/** The adopted model, or else the task's shipped one. */
export function modelInUse(project: Project, task = project.settings.task): Promise<PreparedModel> {
  const adopted = adoptedModel(project, task);
  return adopted ? storedModel(project, adopted.hash, task) : prepareModel(undefined, task);
}

export interface Run {
  id: string;
  model: PreparedModel;
  settings: ModelOptions & { task: TaskName };
}

export async function beginRun(project: Project, task: TaskName, options: ModelOptions): Promise<Run> {
  const model = await (options.model === undefined ? modelInUse(project, task) : prepareModel(options.model, task));
  return { id: runFor(project.db, model, options), model, settings: { ...options, task } };
}
