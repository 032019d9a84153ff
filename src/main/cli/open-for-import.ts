import type { Settings } from '../../core/project';
import { t } from '../../core/translate';
import { isProject, Project } from '../engine/store/project';
import { say } from './terminal';

export interface ProjectOptions {
  task?: Settings['task'];
  discCm?: number;
  namePattern?: string;
}

/** The project in that folder, made if need be, with the settings that the command line gave. */
export function openForImport(folder: string, { discCm }: ProjectOptions): Project {
  const project = isProject(folder) ? Project.open(folder) : Project.create(folder);
  const before = project.settings.discCm;
  if (discCm !== undefined) project.change({ discCm, discAsked: true });
  if (discCm !== undefined && before !== null && before !== discCm) say(t('cli.discChanged', { before, discCm }));
  return project;
}
