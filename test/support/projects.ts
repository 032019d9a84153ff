import { join } from 'node:path';
import { reviewDelta } from '#core/annotation/edits';
import { storeEdit } from '../../src/main/engine/store/annotations';
import { Context } from '../../src/main/engine/use-cases/context';
import { planImport } from '../../src/main/engine/use-cases/import/plan-import';
import { runImport } from '../../src/main/engine/use-cases/import/run-import';
import { copyFolder } from './copy-folder';

/** A copy of a stored project of that format: one drawn photo of plant 0101, measured, and in format 2 reviewed. */
export function storedProject(format, folder) {
  copyFolder(join(import.meta.dirname, '..', 'fixtures', `format-${format}`), folder);
  return folder;
}

export const edit = (db, change, reviewer = 'lab') => storeEdit(db, change, reviewer);

/** The edit that makes this a photo's accepted annotation, where it had none. */
export const accepting = (photoId, annotation) => ({
  photoId,
  review: reviewDelta(null, { ...annotation, accepted: true }),
});

/** Opens or makes a project, with its events thrown away. */
export const contextOf = (folder, watcher = { onStatus: () => undefined }) =>
  Context.open({ folder, ifMissing: 'create' }, () => undefined, watcher);

export async function importInto(context, paths, answers = {}) {
  const plan = await planImport(paths, { isNew: false, open: () => context });
  const outcome = await runImport(context, plan, answers, { onProgress: () => undefined });
  await context.jobs.whenIdle();
  return outcome;
}
