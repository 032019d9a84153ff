import { resolve } from 'node:path';
import { Problem } from '../../core/problem';
import { planImport } from '../engine/jobs/plan-job';
import { findFiles } from '../engine/photos/find-files';
import { followJob } from './follow-job';
import { importSheet } from './import-sheet';
import { openForImport, type ProjectOptions } from './open-for-import';
import { sayPassedOver, sayProblem } from './terminal';

export interface ImportOptions extends ProjectOptions {
  /** From a sheet's heading to what it means. */
  column?: Record<string, string>;
}

export async function importFiles(
  folder: string,
  inputs: string[],
  { column = {}, ...settings }: ImportOptions,
): Promise<void> {
  const found = await findFiles(inputs, true);
  sayPassedOver(found.passedOver);
  if (found.photos.length === 0) found.problems.forEach(sayProblem);
  if (found.photos.length + found.sheets.length === 0) throw new Problem('noPhotos');
  const project = openForImport(folder, settings);
  for (const sheet of found.sheets)
    await importSheet(
      project,
      sheet,
      column,
      inputs.some((input) => resolve(input) === sheet.path),
    );
  if (found.photos.length > 0) await followJob(project, planImport(project, found, null));
  project.db.close();
}
