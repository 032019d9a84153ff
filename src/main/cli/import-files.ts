import { resolve } from 'node:path';
import { outcomeOf, Problem } from '../../core/problem';
import { t } from '../../core/translate';
import { importResults, takeResults } from '../engine/import-results';
import type { ModelOptions } from '../engine/inference/prepare-model';
import { planImport } from '../engine/jobs/plan-job';
import { readLabelSet } from '../engine/labels/read-label-set';
import { findFiles } from '../engine/photos/find-files';
import { now } from '../engine/store/database';
import { isProject } from '../engine/store/project';
import { tagPhotosFrom } from '../engine/store/tags';
import { followJob } from './follow-job';
import { checkLabels, importLabels, type LabelOptions } from './import-labels';
import { importSheet } from './import-sheet';
import { openForImport, type ProjectOptions } from './open-for-import';
import { say, sayPassedOver, sayProblem } from './terminal';

/** The exit code after Ctrl+C. */
const STOPPED = 130;

export interface ImportOptions extends ProjectOptions, LabelOptions, ModelOptions {
  predict?: boolean;
  tag?: string[];
  /** From a sheet's heading to what it means. */
  column?: Record<string, string>;
}

export async function importFiles(folder: string, inputs: string[], options: ImportOptions): Promise<void> {
  const { column = {}, tag = [], predict, model, skeleton, minScore, device } = options;
  const measuring = predict ? { model, skeleton, minScore, device } : null;
  const found = await findFiles(inputs, true);
  const results = await takeResults(found);
  if (found.photos.length === 0) found.problems.forEach(sayProblem);
  const hasOnlyLabels = found.photos.length + found.sheets.length + results.length === 0;
  if (hasOnlyLabels && (found.labels.length === 0 || !isProject(folder))) {
    sayPassedOver(found.passedOver);
    throw new Problem(found.labels.length === 0 ? 'noPhotos' : 'labelsAlone');
  }
  const project = openForImport(folder, {
    ...options,
    task: options.task ?? (isProject(folder) ? undefined : results.at(0)?.task),
  });
  const set = await readLabelSet(found, project);
  sayPassedOver([...found.passedOver, ...set.passedOver]);
  if (hasOnlyLabels && set.labelled.length + set.problems.length === 0) throw new Problem('noPhotos');
  checkLabels(project, set, options);
  for (const sheet of found.sheets)
    await importSheet(
      project,
      sheet,
      column,
      inputs.some((input) => resolve(input) === sheet.path),
    );
  const since = now();
  if (found.photos.length > 0)
    await followJob(project, planImport(project, { ...found, photos: set.photos }, measuring));
  if (tag.length > 0)
    tagPhotosFrom(
      project.db,
      set.photos.map(({ path }) => path),
      tag,
    );
  if (process.exitCode !== STOPPED) await importLabels(project, set, options, since);
  for (const { path, name } of results) {
    const outcome = await outcomeOf(() => importResults(project, path));
    if ('value' in outcome) say(`${name}: ${t('cli.resultsDone', { count: outcome.value.count })}`);
    const problem = 'value' in outcome ? outcome.value.problem : outcome.problem;
    if (problem) sayProblem({ file: name, problem });
  }
  project.db.close();
}
