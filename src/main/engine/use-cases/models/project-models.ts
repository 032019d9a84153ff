import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { withClasses } from '#core/dataset/label-import';
import type { ModelEntry } from '#core/model/catalogue';
import { Problem } from '#core/problem';
import { settingsSchema } from '#core/project';
import { taskClassOf } from '#core/tasks/definitions';
import { shippedCard, shippedModel } from '../../files/installation';
import { modelPath } from '../../files/project-layout';
import { sha256 } from '../../files/sha256';
import { writeWhole } from '../../files/write-whole';
import { adoptModel, storedModels, storeModel } from '../../store/models';
import type { Project } from '../../store/project';
import { photosTrainedOn } from '../../store/trained-plants';
import { readDetector } from '../../vision/inference/model-file';
import { hasShippedModel, prepareModel } from '../../vision/inference/prepare-model';
import type { Context } from '../context';

/** Its classes join the project's, so that they have colours, keys and counts. */
export function adopt({ project, emit }: Context, hash: string): void {
  const names = storedModels(project).find((model) => model.hash === hash)?.classes ?? [];
  const classes = settingsSchema.shape.classes.safeParse(
    withClasses(
      project.settings.classes,
      names.map((name) => taskClassOf(project.settings.task, name)),
    ),
  );
  if (!classes.success) throw new Problem('tooManyClasses', { count: names.length });
  project.db.transaction(() => {
    project.change({ classes: classes.data });
    adoptModel(project, hash);
  });
  emit({ kind: 'project', project: project.info });
  emit({ kind: 'models' });
}

export async function keepModelFile({ folder }: Project, bytes: Buffer): Promise<string> {
  const hash = sha256(bytes);
  await writeWhole(modelPath(folder, hash), bytes);
  return hash;
}

export function unusedName(project: Project, nameOf: (attempt: number) => string): string {
  const taken = new Set(storedModels(project).map(({ name }) => name));
  let attempt = 1;
  while (taken.has(nameOf(attempt))) attempt++;
  return nameOf(attempt);
}

/** Copies a model into the project, so that it moves with it. Gives its hash. */
export async function addModel(project: Project, path: string): Promise<string> {
  const { task } = project.settings;
  const { hash, description } = await prepareModel(path, task);
  if (hasShippedModel(task) && hash === (await prepareModel(undefined, task)).hash) return hash;
  await keepModelFile(project, (await readDetector(path)).bytes);
  const name = unusedName(project, (attempt) => basename(path) + (attempt > 1 ? ` ${attempt}` : ''));
  storeModel(project, { hash, name, classes: description.classes, training: null });
  return hash;
}

export async function modelEntries(project: Project): Promise<ModelEntry[]> {
  const { task } = project.settings;
  const entries = storedModels(project).map(({ adoptedAt, ...model }): ModelEntry => ({
    ...model,
    origin: model.training ? 'trained' : 'added',
    isInUse: adoptedAt !== null,
    card: null,
    trainedOn: photosTrainedOn(project.db, model.hash),
  }));
  if (!hasShippedModel(task)) return entries;
  const { hash, name, description } = await prepareModel(undefined, task);
  const shipped: ModelEntry = {
    hash,
    name,
    origin: 'shipped',
    isInUse: !entries.some(({ isInUse }) => isInUse),
    classes: description.classes,
    createdAt: null,
    card: await readFile(shippedCard(task), 'utf8').catch(() => ''),
    training: null,
    trainedOn: [],
    comparison: null,
  };
  return [...entries, shipped];
}

export const fileOfModel = (
  { folder, settings }: Project,
  { origin, hash }: Pick<ModelEntry, 'origin' | 'hash'>,
): string => (origin === 'shipped' ? shippedModel(settings.task) : modelPath(folder, hash));
