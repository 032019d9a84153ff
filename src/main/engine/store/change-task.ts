import { Problem } from '../../../core/problem';
import { settingsFor } from '../../../core/project';
import type { TaskName } from '../../../core/tasks/task';
import { now } from './database';
import type { Project } from './project';

/** A person's labels mean nothing under another task, so only a project without any can change. */
export function changeTask(project: Project, task: TaskName): void {
  const { db } = project;
  db.transaction(() => {
    if (project.settings.task === task) return;
    if (db.one('SELECT 1 FROM reviews WHERE deleted_at IS NULL'))
      throw new Problem('taskFixed', { task: project.settings.task });
    project.change(settingsFor(task));
    db.run('UPDATE photos SET run_id = NULL, summary = NULL');
    db.run('UPDATE runs SET deleted_at = ? WHERE deleted_at IS NULL', now());
  });
}
