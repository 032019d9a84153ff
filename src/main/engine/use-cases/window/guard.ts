import type { AppEvent } from '#core/api/calls';
import { outcomeOf, problemOf } from '#core/problem';
import type { Project } from '../../store/project';
import { backUpIfDue } from '../backups';

const LOOK_EVERY_MS = 2000;
const BACKUP_LOOK_MS = 60_000;

/**
 * For as long as the window has a project open: backs it up now and then, and tells the window when another program has
 * changed it. Gives a function that ends both, with a last backup if the answer is yes.
 */
export function guardProject(
  { db, folder }: Project,
  emit: (event: AppEvent) => void,
): (backsUp: Promise<boolean>) => Promise<void> {
  let backingUp = Promise.resolve();
  const backUpInTurn = (recentMs?: number): Promise<void> =>
    (backingUp = backingUp
      .then(() => backUpIfDue(folder, recentMs))
      .catch((error: unknown) => emit({ kind: 'problem', problem: problemOf(error) })));

  let [told, seen] = [db.outsideVersion, db.outsideVersion];
  /** A batch on the command line changes it all the time, so the window reads it again once that has come to rest. */
  function lookForChanges(): void {
    const before = seen;
    seen = db.outsideVersion;
    if (seen !== before || seen === told) return;
    told = seen;
    emit({ kind: 'changed' });
  }

  const timers = [
    setInterval(() => void outcomeOf(lookForChanges), LOOK_EVERY_MS),
    setInterval(() => void backUpInTurn(), BACKUP_LOOK_MS),
  ];
  return async (backsUp) => {
    timers.forEach(clearInterval);
    return (await backsUp) ? backUpInTurn(0) : backingUp;
  };
}
