import { basename, resolve } from 'node:path';
import { Problem, type ProblemCode } from '#core/problem';
import { isTaskClass, taskClassOf, taskOf } from '#core/tasks/definitions';
import type { TaskName } from '#core/tasks/task';
import { shippedModel } from '../../files/installation';
import { sha256 } from '../../files/sha256';
import { readDetector, type AnyDetector } from './model-file';

export interface PreparedModel {
  path: string;
  name: string;
  /** SHA-256 of the file. */
  hash: string;
  description: AnyDetector;
}

/** What only running a model can show to be wrong with it. It would befall every photo. */
export const MODEL_PROBLEMS: ProblemCode[] = ['runtimeMissing', 'modelBroken', 'modelClassCount'];

export const hasShippedModel = (task: TaskName): boolean => task !== 'custom';

function checkFit(description: AnyDetector, task: TaskName, path: string): void {
  if (description.kind === 'detector') {
    if (description.task !== task) throw new Problem('modelTask', { path, found: description.task, wanted: task });
    return;
  }
  // A count of none would look like a result. Soybean with no nodes is flagged, photo by photo.
  const { classes, kind } = taskOf(task);
  const wanted = Object.keys(classes);
  if (
    kind === 'count' &&
    wanted.length > 0 &&
    !description.classes.some((name) => isTaskClass(task, taskClassOf(task, name)))
  )
    throw new Problem('modelClasses', {
      path,
      found: description.classes.slice(0, 5).join(', '),
      wanted: wanted.join(', '),
    });
}

/** Checks a model file before any photo is read. */
export async function prepareModel(model?: string, task: TaskName = 'soybean'): Promise<PreparedModel> {
  if (model === undefined && !hasShippedModel(task)) throw new Problem('noModel');
  const { path, bytes, description } = await readDetector(resolve(model ?? shippedModel(task)));
  checkFit(description, task, path);
  return { path, name: basename(path), hash: sha256(bytes), description };
}
