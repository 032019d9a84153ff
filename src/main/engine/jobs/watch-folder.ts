import { stat } from 'node:fs/promises';
import { basename, relative, sep } from 'node:path';
import { watch } from 'chokidar';
import { Problem } from '#core/problem';
import { findFiles, OVERLAY_ENDING, PICTURE, SYSTEM_LITTER, type FoundFiles } from '../files/find-files';
import { photoFrom } from '../store/photos';
import { isProject, type Project } from '../store/project';

/** A camera writes a file in pieces: it is taken once its size has stood still for this long. */
const WHOLE_AFTER_MS = 400;

/**
 * Hands over each photo as it is saved in the folder, and at first those that the project lacks. What arrives while `take`
 * is busy comes in its next call. Gives a function that ends the watch.
 */
export async function watchFolder(
  { db }: Project,
  folder: string,
  take: (found: FoundFiles) => Promise<void>,
  onError: (error: unknown) => void,
): Promise<() => Promise<void>> {
  if (!(await stat(folder)).isDirectory()) throw new Problem('notAFolder', { path: folder });
  if (isProject(folder)) throw new Problem('isProject');
  const waiting = new Set<string>();
  let idle = Promise.resolve();

  async function takeWaiting(): Promise<void> {
    const paths = [...waiting];
    waiting.clear();
    if (paths.length === 0) return;
    const found = await findFiles(paths);
    const photos = found.photos.map(({ path }) => ({ path, name: relative(folder, path).replaceAll(sep, '/') }));
    await take({ ...found, photos });
  }

  function arrive(path: string, changedAt: Date | undefined): void {
    if (!PICTURE.test(path) || path.endsWith(OVERLAY_ENDING)) return;
    if (changedAt && photoFrom(db, path, changedAt.toISOString())) return;
    waiting.add(path);
    idle = idle.then(takeWaiting).catch(onError);
  }

  const watcher = watch(folder, {
    alwaysStat: true,
    awaitWriteFinish: { stabilityThreshold: WHOLE_AFTER_MS, pollInterval: WHOLE_AFTER_MS / 4 },
    ignored: (path, facts) =>
      path !== folder && (SYSTEM_LITTER.test(basename(path)) || (facts?.isDirectory() === true && isProject(path))),
  });
  for (const event of ['add', 'change'] as const) watcher.on(event, (path, facts) => arrive(path, facts?.ctime));
  watcher.on('error', onError);
  await new Promise<void>((resolve) => watcher.once('ready', resolve));
  return async () => {
    await watcher.close();
    waiting.clear();
  };
}
