import pMap from 'p-map';
import { outcomeOf, Problem } from '#core/problem';
import type { FileProblem } from '#core/project';
import type { ProjectCheck } from '#core/project-check';
import { readHashed } from '../files/hashed-file';
import { modelPath, photoFile, PROJECT_FILE } from '../files/project-layout';
import { inDatabaseThread } from '../store/backups/in-background';
import { modelFiles } from '../store/models';
import { storedFiles } from '../store/photos';
import { isProject, Project } from '../store/project';
import type { Watcher } from './context';

const FILES_AT_ONCE = 4;

/** Verifies the database, its backups, and every photo and model against its hash. It takes a folder, as a damaged project does not open. */
export async function checkProject(folder: string, watcher: Watcher): Promise<ProjectCheck> {
  if (!isProject(folder)) throw new Problem('notAProject', { path: folder });
  const { backups, problems } = await inDatabaseThread('check', folder);
  // A damaged database cannot be trusted to say which files there should be.
  if (problems.some(({ file }) => file === PROJECT_FILE)) return { photos: 0, models: 0, backups, problems };
  const { db } = Project.open(folder);
  const photos = storedFiles(db).map((photo) => ({ name: photo.name, ...photoFile(folder, photo) }));
  const models = modelFiles(db).map((model) => ({ ...model, path: modelPath(folder, model.hash) }));
  db.close();
  const files = [...photos, ...models];
  let done = 0;
  async function check(file: (typeof files)[number]): Promise<FileProblem[]> {
    const read = await outcomeOf(() => readHashed(file));
    watcher.onProgress({ done: ++done, total: files.length, secondsLeft: null });
    return 'problem' in read ? [{ file: file.name, problem: read.problem }] : [];
  }
  const faults = await pMap(files, check, { concurrency: FILES_AT_ONCE, signal: watcher.stop });
  return { photos: photos.length, models: models.length, backups, problems: [...problems, ...faults.flat()] };
}
