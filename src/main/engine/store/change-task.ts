import { Problem } from '#core/problem';
import { settingsFor } from '#core/project';
import type { TaskName } from '#core/tasks/task';
import { hasReviews } from './annotations';
import { now } from './database';
import type { Project } from './project';

/** A person's labels mean nothing under another task, so only a project without any can change. */
export function changeTask(project: Project, task: TaskName): void {
  const { db } = project;
  db.transaction(() => {
    if (project.settings.task === task) return;
    if (hasReviews(db)) throw new Problem('taskFixed', { task: project.settings.task });
    project.change(settingsFor(task));
    db.run('UPDATE photos SET run_id = NULL, task = ?', task);
    db.run('DELETE FROM results');
    db.run('UPDATE runs SET deleted_at = ? WHERE deleted_at IS NULL', now());
  });
}
