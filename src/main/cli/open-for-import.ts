import { Problem } from '../../core/problem';
import { settingsFor, type Settings } from '../../core/project';
import { taskOf } from '../../core/tasks';
import { t } from '../../core/translate';
import { isProject, Project } from '../engine/store/project';
import { say } from './terminal';

export interface ProjectOptions {
  task?: Settings['task'];
  discCm?: number;
  cmPerPx?: number;
  namePattern?: string;
}

/** The project in that folder, made if need be, with the settings that the command line gave. */
export function openForImport(folder: string, { task, discCm, cmPerPx }: ProjectOptions): Project {
  const isNew = !isProject(folder);
  const project = isNew ? Project.create(folder) : Project.open(folder);
  if (task && isNew) project.change({ ...settingsFor(task), discAsked: !taskOf(task).hasSkeleton });
  if (task && task !== project.settings.task) throw new Problem('otherTask', { task: project.settings.task });
  if (cmPerPx !== undefined) project.change({ cmPerPx });
  const before = project.settings.discCm;
  if (discCm !== undefined) project.change({ discCm, discAsked: true });
  if (discCm !== undefined && before !== null && before !== discCm) say(t('cli.discChanged', { before, discCm }));
  return project;
}
