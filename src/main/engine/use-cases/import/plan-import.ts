import { resolve } from 'node:path';
import { Problem } from '#core/problem';
import type { FileProblem } from '#core/project';
import type { TaskName } from '#core/tasks/task';
import { findFiles, type FoundFile } from '../../files/find-files';
import type { Context } from '../context';
import { takeResults } from './import-results';
import type { LabelSet } from './read-label-set';

/** What some files would add to a project. Nothing is stored yet. */
export interface ImportPlan {
  photos: FoundFile[];
  /** One that was only found in a folder may be any spreadsheet. */
  sheets: (FoundFile & { isGiven: boolean })[];
  labels: LabelSet | null;
  /** Files of `measure`. */
  results: FoundFile[];
  passedOver: string[];
  /** Files that could not even be looked at. */
  problems: FileProblem[];
}
export const NOTHING_TO_IMPORT: ImportPlan = {
  photos: [],
  sheets: [],
  labels: null,
  results: [],
  passedOver: [],
  problems: [],
};

export interface Destination {
  isNew: boolean;
  /** Called only once there is something to import, so that no empty project is made. Labels are read after it. */
  open: (found: { task?: TaskName; hasLabels: boolean; hasPhotos: boolean }) => Context | Promise<Context>;
}

export async function planImport(paths: readonly string[], destination: Destination): Promise<ImportPlan> {
  const found = await findFiles(paths, true);
  const results = await takeResults(found);
  const { problems, passedOver } = found;
  const sheets = found.sheets.map((sheet) => ({
    ...sheet,
    isGiven: paths.some((path) => resolve(path) === sheet.path),
  }));
  const hasLabels = found.labels.length > 0;
  if (found.photos.length + sheets.length === 0) {
    if (!hasLabels && results.length === 0) return { ...NOTHING_TO_IMPORT, passedOver, problems };
    if (destination.isNew) throw new Problem('labelsAlone');
  }
  const { project } = await destination.open({
    hasPhotos: found.photos.length > 0,
    task: results.at(0)?.task,
    hasLabels,
  });
  const set = hasLabels ? await (await import('./read-label-set')).readLabelSet(found, project) : undefined;
  return {
    photos: set?.photos ?? found.photos,
    sheets,
    labels: set && set.labelled.length + set.problems.length > 0 ? set : null,
    results,
    passedOver: [...passedOver, ...(set?.passedOver ?? [])],
    problems,
  };
}

export const isEmptyPlan = ({ photos, sheets, labels, results }: ImportPlan): boolean =>
  photos.length + sheets.length + results.length === 0 && !labels;
