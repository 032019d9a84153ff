import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { AppEvent } from '../../../core/api';
import { outcomeOf, problemOf, type Outcome } from '../../../core/problem';
import { builtProgram } from '../installation';
import type { Project } from '../store/project';
import { isBackupDue } from './backups';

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
      if (!isBackupDue(folder, recentMs)) return;
      const thread = new Worker(builtProgram('backup'), { workerData: folder });
      const [outcome] = (await once(thread, 'message')) as [Outcome<void>];
      if ('problem' in outcome) emit({ kind: 'backupFailed', problem: outcome.problem });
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
