import type { AppEvent } from '../../../core/api';
import { outcomeOf, problemOf } from '../../../core/problem';
import type { Project } from '../store/project';
import { isBackupDue } from './backups';
import { inDatabaseThread } from './in-background';

const LOOK_EVERY_MS = 2000;
const BACKUP_LOOK_MS = 60_000;

/**
 * For as long as the window has a project open: backs it up now and then, and tells the window when another program has
 * changed it. Gives a function that ends both, with a last backup if asked.
 */
export function guardProject(
  { db, folder }: Project,
  emit: (event: AppEvent) => void,
): (backsUp: boolean) => Promise<void> {
  let backingUp = Promise.resolve();
  function backUpIfDue(recentMs?: number): Promise<void> {
    async function work(): Promise<void> {
      if (isBackupDue(folder, recentMs)) await inDatabaseThread('backUp', folder);
    }
    const onError = (error: unknown): void => emit({ kind: 'backupFailed', problem: problemOf(error) });
    return (backingUp = backingUp.then(work).catch(onError));
  }

  const versionNow = (): unknown => db.one<{ data_version: number }>('PRAGMA data_version')?.data_version;
  let [told, seen] = [versionNow(), versionNow()];
  /** A batch on the command line changes it all the time, so the window reads it again once that has come to rest. */
  function lookForChanges(): void {
    const before = seen;
    seen = versionNow();
    if (seen !== before || seen === told) return;
    told = seen;
    emit({ kind: 'changedOutside' });
  }

  const timers = [
    setInterval(() => void outcomeOf(lookForChanges), LOOK_EVERY_MS),
    setInterval(() => void backUpIfDue(), BACKUP_LOOK_MS),
  ];
  return (backsUp) => {
    timers.forEach(clearInterval);
    return backsUp ? backUpIfDue(0) : backingUp;
  };
}
