export interface Backup {
  /** Of its file. */
  name: string;
  /** ISO 8601, in UTC. */
  madeAt: string;
  /** Only routine ones are rotated away. */
  reason: 'routine' | 'upgrade' | 'restore' | 'merge';
}

export interface BackupRow extends Backup {
  /** Null if the backup cannot be read. */
  holds: { photos: number; reviewed: number; readings: number } | null;
}

const NEWEST_KEPT = 5;
const DAYS_KEPT = 10;
const NAME = /^(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d\.\d{3})Z-(routine|upgrade|restore|merge)\.sqlite$/;

/** With no colon, which Windows forbids. */
export const backupName = (madeAt: string, reason: Backup['reason']): string =>
  `${madeAt.replaceAll(':', '')}-${reason}.sqlite`;

/** The backups among a folder's files, newest first. */
export const backupsAmong = (names: readonly string[]): Backup[] =>
  names
    .toSorted()
    .reverse()
    .flatMap((name) => {
      const [, hour, minute, second, reason] = NAME.exec(name) ?? [];
      return hour ? { name, madeAt: `${hour}:${minute}:${second}Z`, reason: reason as Backup['reason'] } : [];
    });

/** Kept are the newest five of each reason, the last routine one of each of ten days of work, and all from before an upgrade. */
export function outdated(backups: readonly Backup[]): Backup[] {
  const days = new Set<string>();
  const seen = { routine: 0, upgrade: -Infinity, restore: 0, merge: 0 };
  return backups.filter(({ madeAt, reason }) => {
    const day = madeAt.slice(0, 10);
    const isLastOfDay = reason === 'routine' && !days.has(day) && days.add(day).size <= DAYS_KEPT;
    return ++seen[reason] > NEWEST_KEPT && !isLastOfDay;
  });
}
