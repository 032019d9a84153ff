import { Problem } from '../../../core/problem';
import { DEFAULT_MODEL_OPTIONS } from '../inference/prepare-model';
import { planImport } from '../jobs/plan-job';
import { findFiles } from '../photos/find-files';
import type { Desk } from './desk';

export interface ImportService {
  /** `newProject` is made only once there are photos to put in it. */
  importPaths(order: { paths: string[]; newProject?: string }): Promise<void>;
}

export function importService({ current, open, emit }: Desk): ImportService {
  return {
    async importPaths({ paths, newProject }) {
      const found = await findFiles(paths, true);
      if (found.photos.length + found.problems.length + found.sheets.length === 0) throw new Problem('noPhotos');
      if (newProject !== undefined) await open({ folder: newProject, ifMissing: 'create' });
      const { project, jobs, sheets } = current();
      if (found.photos.length + found.problems.length > 0) jobs.add(planImport(project, found, DEFAULT_MODEL_OPTIONS));
      if (sheets.push(...found.sheets) > 0) emit({ kind: 'sheets' });
    },
  };
}
