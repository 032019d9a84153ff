import { once } from 'node:events';
import { resolve } from 'node:path';
import { problemOf } from '../../core/problem';
import { doubtOf, nameOfReason } from '../../core/review/doubt';
import { taskOf } from '../../core/tasks';
import { traitName } from '../../core/traits/trait-title';
import { t } from '../../core/translate';
import type { ModelOptions } from '../engine/inference/prepare-model';
import { runAndFile } from '../engine/jobs/file-by-codes';
import { planImport } from '../engine/jobs/plan-job';
import { watchFolder } from '../engine/jobs/watch-folder';
import type { FoundFiles } from '../engine/photos/find-files';
import { jobProblems } from '../engine/store/jobs';
import { photoFrom, photoRow } from '../engine/store/photos';
import { openForImport, type ProjectOptions } from './open-for-import';
import { say, sayProblem } from './terminal';

/** Says of each new photo its plant, its first trait and any doubt, until Ctrl+C. */
export async function watch(
  projectFolder: string,
  folder: string,
  options: ProjectOptions & ModelOptions,
): Promise<void> {
  const project = openForImport(projectFolder, options);
  const { db, settings } = project;
  const stop = new AbortController();
  let busy: Promise<unknown> = Promise.resolve();
  async function take(found: FoundFiles): Promise<void> {
    const job = planImport(project, found, options);
    const running = (busy = runAndFile(project, job, { onStatus: () => undefined }, stop.signal));
    const { problem } = await running;
    jobProblems(db, job.id).forEach(sayProblem);
    if (problem) sayProblem({ file: folder, problem });
    for (const id of found.photos.flatMap(({ path }) => photoFrom(db, path) ?? [])) {
      const row = photoRow(db, id);
      const { headline, reasons } = doubtOf(row, [row], settings);
      const value =
        headline === null ? [] : [`${traitName(taskOf(settings.task).traits[0])} ${Number(headline.toFixed(1))}`];
      say(`${row.name}: ${[row.plantName, ...value, ...reasons.map(nameOfReason)].join(' · ')}`);
    }
  }
  const onError = (error: unknown): void => sayProblem({ file: folder, problem: problemOf(error) });
  const end = await watchFolder(project, resolve(folder), take, onError);
  say(t('cli.watching', { folder }));
  await Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
  stop.abort();
  await Promise.all([end(), busy]);
  db.close();
}
