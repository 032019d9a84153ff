import { closeSync, existsSync, fsyncSync, openSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { backupName, backupsAmong, outdated, type Backup } from '#core/backups';
import { Problem } from '#core/problem';
import { backupFolder, PROJECT_FILE } from '../../files/project-layout';
import { makeFolder, moveSync } from '../../files/write-whole';

const ROUTINE_EVERY_MS = 20 * 60_000;
const UNFINISHED = '.unfinished';

export function listBackups(folder: string): Backup[] {
  return existsSync(backupFolder(folder)) ? backupsAmong(readdirSync(backupFolder(folder))) : [];
}

/** A consistent copy of a database that may be in use. It reads every row, so a damaged one fails here and is never kept. */
export function copyDatabase(from: string, to: string): void {
  const source = new Sqlite(from, { fileMustExist: true, timeout: 15_000 });
  try {
    // SQLite takes an emptied file for a new database.
    if (source.pragma('user_version', { simple: true }) === 0) throw new Problem('projectDamaged');
    source.prepare('VACUUM INTO ?').run(to);
  } finally {
    source.close();
  }
}

/** Of the database alone: a photo's file never changes, and is never removed. */
export function backUp(folder: string, reason: Backup['reason']): void {
  const backups = backupFolder(folder);
  makeFolder(backups);
  const path = join(backups, backupName(new Date().toISOString(), reason));
  try {
    copyDatabase(join(folder, PROJECT_FILE), path + UNFINISHED);
    const file = openSync(path + UNFINISHED, 'r+');
    fsyncSync(file);
    closeSync(file);
    moveSync(path + UNFINISHED, path);
  } finally {
    rmSync(path + UNFINISHED, { force: true });
  }
  const isAbandoned = (name: string): boolean =>
    name.includes(UNFINISHED) && Date.now() - statSync(join(backups, name)).mtimeMs > ROUTINE_EVERY_MS;
  const spare = [...outdated(listBackups(folder)).map(({ name }) => name), ...readdirSync(backups).filter(isAbandoned)];
  for (const name of spare) rmSync(join(backups, name), { force: true });
}

/** Whether the project has changed since its last backup, and that one is not recent. */
export function isBackupDue(folder: string, recentMs = ROUTINE_EVERY_MS): boolean {
  const last = Date.parse(listBackups(folder).at(0)?.madeAt ?? '') || 0;
  const files = ['', '-wal'].map((ending) => statSync(join(folder, PROJECT_FILE + ending), { throwIfNoEntry: false }));
  return Date.now() - last >= recentMs && files.some((file) => file && file.size > 0 && file.mtimeMs > last);
}
