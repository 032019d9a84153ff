import type { ModelOptions } from '#core/model/model-options';
import { problemOf } from '#core/problem';
import type { FoundFiles } from '../files/find-files';
import { photoFrom, photoRow } from '../store/photos';
import type { Context } from './context';
import { NOTHING_TO_IMPORT } from './import/plan-import';
import { runImport } from './import/run-import';

/** Imports and measures each photo as it is saved in the folder, and tells of it, until `stop` fires or the project closes. */
export async function watchCamera(
  context: Context,
  folder: string,
  measuring: ModelOptions,
  stop: AbortSignal,
): Promise<void> {
  const { db, emit } = context;
  const ended = AbortSignal.any([stop, context.stop]);
  async function take({ photos, problems }: FoundFiles): Promise<void> {
    if (ended.aborted) return;
    await context.holdFor(
      runImport(context, { ...NOTHING_TO_IMPORT, photos, problems }, { measuring }, { onProgress: () => undefined }),
    );
    if (ended.aborted) return;
    for (const id of photos.flatMap(({ path }) => photoFrom(db, path) ?? []))
      emit({ kind: 'arrived', row: photoRow(db, id) });
  }
  const { watchFolder } = await import('../jobs/watch-folder');
  const end = await watchFolder(context.project, folder, take, (error) =>
    emit({ kind: 'problem', problem: problemOf(error) }),
  );
  emit({ kind: 'watching', folder });
  ended.addEventListener('abort', () => {
    emit({ kind: 'watching', folder: null });
    void end();
  });
}
