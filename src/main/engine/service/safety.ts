import type { Handlers } from '../../../core/api';
import type { BackupRow } from '../../../core/backups';
import type { MergeCounts } from '../../../core/conflicts';
import { countConflicts, openConflicts, settleConflicts } from '../merge/conflicts';
import { mergeProject } from '../merge/merge-project';
import { checkProject } from '../safety/check-project';
import { backupRows, restoreBackup } from '../safety/restore';
import { followed } from './dataset';
import type { Desk } from './desk';

export interface SafetyService extends Handlers<
  'checkProject' | 'backups' | 'restoreBackup' | 'conflicts' | 'countConflicts' | 'settleConflicts'
> {
  /** These two are for a project that will not open. */
  backupsIn(order: { folder: string }): Promise<BackupRow[]>;
  restoreIn(order: { folder: string; name: string }): Promise<void>;
  mergeFrom(order: { folder: string }): Promise<MergeCounts>;
}

/** Backups and merging. */
export function safetyService(desk: Desk): SafetyService {
  const { current, open, close, emit } = desk;
  async function restoreIn({ folder, name }: { folder: string; name: string }): Promise<void> {
    await restoreBackup(folder, name);
    await open({ folder, ifMissing: 'fail' });
  }
  return {
    restoreIn,
    checkProject: () => followed(desk, 'check', (watcher) => checkProject(current().project, watcher)),
    backupsIn: ({ folder }) => backupRows(folder),
    backups: () => backupRows(current().project.folder),
    async restoreBackup(name) {
      const { folder } = current().project;
      // A last routine backup could rotate the wanted one away.
      await close({ backsUp: false });
      await restoreIn({ folder, name }).catch(async (error: unknown) => {
        await open({ folder, ifMissing: 'fail' });
        throw error;
      });
    },
    async mergeFrom({ folder }) {
      const counts = await mergeProject(current().project, folder, () => undefined);
      emit({ kind: 'changedOutside' });
      return counts;
    },
    conflicts: () => openConflicts(current().project.db),
    countConflicts: () => countConflicts(current().project.db),
    settleConflicts({ ids, keep }) {
      settleConflicts(current().project.db, ids, keep);
      emit({ kind: 'changedOutside' });
    },
  };
}
