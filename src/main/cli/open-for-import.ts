import { Problem } from '../../core/problem';
import { firstSettings, type Settings } from '../../core/project';
import { BY_CODE, namePattern } from '../../core/sheets/name-pattern';
import { t } from '../../core/translate';
import { usePattern } from '../engine/store/filing';
import { isProject, Project } from '../engine/store/project';
import { say } from './terminal';

export interface ProjectOptions {
  task?: Settings['task'];
  discCm?: number;
  cmPerPx?: number;
  namePattern?: string;
}

/** The project in that folder, made if need be, with the settings that the command line gave. */
export function openForImport(
  folder: string,
  { task, discCm, cmPerPx, namePattern: pattern }: ProjectOptions,
): Project {
  // A pattern that makes no sense is refused before anything is made.
  if (pattern && pattern !== BY_CODE) namePattern(pattern);
  const project = isProject(folder) ? Project.open(folder) : Project.create(folder, firstSettings(task));
  if (task && task !== project.settings.task) throw new Problem('otherTask', { task: project.settings.task });
  if (cmPerPx !== undefined) project.change({ cmPerPx });
  if (pattern !== undefined) usePattern(project.db, pattern);
  const before = project.settings.discCm;
  if (discCm !== undefined) project.change({ discCm, discAsked: true });
  if (discCm !== undefined && before !== null && before !== discCm) say(t('cli.discChanged', { before, discCm }));
  return project;
}
