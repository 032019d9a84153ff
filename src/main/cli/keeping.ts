// The commands that merge and restore projects.
import { Problem } from '../../core/problem';
import { t } from '../../core/translate';
import { openConflicts } from '../engine/merge/conflicts';
import { mergeProject } from '../engine/merge/merge-project';
import { backupRows, restoreBackup } from '../engine/safety/restore';
import { Project } from '../engine/store/project';
import { print, say, sayProblem, showProgress } from './terminal';

export async function merge(folder: string, others: string[]): Promise<void> {
  const project = Project.open(folder);
  for (const other of others) {
    const { missing, ...counts } = await mergeProject(project, other, showProgress);
    for (const file of missing) sayProblem({ file, problem: { code: 'storedMissing', details: {} } });
    say(`${other}: ${t('merge.done', counts)}`);
  }
  const conflicts = openConflicts(project.db);
  project.db.close();
  for (const conflict of conflicts) say(t('merge.line', { ...conflict }));
  if (conflicts.length > 0) say(t('merge.inWindow'));
}

/** With no name, lists the backups. */
export async function restore(folder: string, name: string | undefined): Promise<void> {
  if (name !== undefined) {
    await restoreBackup(folder, name);
    Project.open(folder).db.close();
    return say(t('backups.restored'));
  }
  const backups = await backupRows(folder);
  if (backups.length === 0) throw new Problem('noBackups');
  for (const { name: file, holds } of backups)
    print(`${file}\t${holds ? t('backups.holds', holds) : t('backups.unreadable')}\n`);
}
