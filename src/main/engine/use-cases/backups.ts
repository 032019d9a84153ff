// These take a folder and no context, as a damaged project does not open.
import type { BackupRow } from '#core/backups';
import { outcomeOf, Problem } from '#core/problem';
import { explain } from '#core/translate';
import { isBackupDue } from '../store/backups/backups';
import { inDatabaseThread } from '../store/backups/in-background';
import { backupRows, restoreBackup } from '../store/backups/restore';
import { Project } from '../store/project';

export const backupsOf = (folder: string): Promise<BackupRow[]> => backupRows(folder);

/** The project must be closed. An older backup is brought up to this version's format. */
export async function restore(folder: string, name: string): Promise<void> {
  await restoreBackup(folder, name);
  Project.open(folder).db.close();
}

/** If the project has changed since its last backup, and that one is not recent. */
export async function backUpIfDue(folder: string, recentMs?: number): Promise<void> {
  const outcome = await outcomeOf(
    async () => isBackupDue(folder, recentMs) && (await inDatabaseThread('backUp', folder)),
  );
  if ('problem' in outcome) throw new Problem('backupFailed', { reason: explain(outcome.problem) });
}
