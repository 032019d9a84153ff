import { createReadStream, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { BackupRow } from '#core/backups';
import { outcomeOf, Problem } from '#core/problem';
import { backupFolder, PROJECT_FILE } from '../../files/project-layout';
import { moveSync, writeWhole } from '../../files/write-whole';
import { MIGRATIONS } from '../database';
import { backUp, listBackups } from './backups';

export async function reading<T>(path: string, read: (sqlite: Sqlite.Database) => T | Promise<T>): Promise<T> {
  const sqlite = new Sqlite(path, { readonly: true });
  try {
    return await read(sqlite);
  } finally {
    sqlite.close();
  }
}

function contents(sqlite: Sqlite.Database): BackupRow['holds'] {
  const has = sqlite.prepare('SELECT 1 FROM sqlite_schema WHERE name = ?');
  const count = (table: string): number =>
    has.get(table)
      ? (sqlite.prepare(`SELECT count(*) FROM ${table} WHERE deleted_at IS NULL`).pluck().get() as number)
      : 0;
  return {
    photos: count('photos'),
    reviewed: count('reviews') + count('annotations'),
    readings: count('ruler_readings'),
  };
}

export function backupRows(folder: string): Promise<BackupRow[]> {
  return Promise.all(
    listBackups(folder).map(async (backup) => {
      const read = await outcomeOf(() => reading(join(backupFolder(folder), backup.name), contents));
      return { ...backup, holds: 'value' in read ? read.value : null };
    }),
  );
}

/** What the project holds now is kept first: as a backup, or if it is damaged as `internode.sqlite.damaged-<time>`. */
export async function restoreBackup(folder: string, name: string): Promise<void> {
  if (!listBackups(folder).some((backup) => backup.name === name)) throw new Problem('backupUnknown', { name });
  const live = join(folder, PROJECT_FILE);
  // Out of the rotation's reach, which the backup made below sets off.
  const source = `${live}.restoring`;
  await writeWhole(source, createReadStream(join(backupFolder(folder), name)), { flush: false });
  try {
    const check = await outcomeOf(() =>
      reading(source, (sqlite) => [
        sqlite.pragma('quick_check', { simple: true }),
        sqlite.pragma('user_version', { simple: true }),
      ]),
    );
    if ('problem' in check || check.value[0] !== 'ok') throw new Problem('backupDamaged', { name });
    if (Number(check.value[1]) > MIGRATIONS.length)
      throw new Problem('projectTooNew', { found: Number(check.value[1]), known: MIGRATIONS.length });
    const kept = await outcomeOf(() => existsSync(live) && backUp(folder, 'restore'));
    if ('problem' in kept) {
      if (kept.problem.code !== 'projectDamaged') throw new Problem(kept.problem.code, kept.problem.details);
      const aside = `${live}.damaged-${Date.now()}`;
      for (const ending of ['-wal', '-shm', '']) if (existsSync(live + ending)) moveSync(live + ending, aside + ending);
    }
    // SQLite's own copying is one transaction, and takes the locks that another program respects.
    await reading(source, (sqlite) => sqlite.backup(live, { progress: () => 2 ** 30 }));
  } finally {
    rmSync(source, { force: true });
  }
}
