import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { outcomeOf, type ProblemData } from '#core/problem';
import type { FileProblem } from '#core/project';
import type { ProjectCheck } from '#core/project-check';
import { backupFolder, PROJECT_FILE } from '../../files/project-layout';
import { listBackups } from './backups';
import { reading } from './restore';

const isSound = (sqlite: Sqlite.Database): boolean =>
  sqlite.pragma('user_version', { simple: true }) !== 0 &&
  sqlite.pragma('integrity_check', { simple: true }) === 'ok' &&
  sqlite.pragma('foreign_key_check', { simple: true }) === undefined;

/** Reads every page of a project's database and of its backups. */
export async function checkDatabases(folder: string): Promise<Pick<ProjectCheck, 'backups' | 'problems'>> {
  const backups = listBackups(folder);
  const files: [path: string, fault: ProblemData][] = [
    [join(folder, PROJECT_FILE), { code: 'projectDamaged', details: {} }],
    ...backups.map(({ name }): [string, ProblemData] => [
      join(backupFolder(folder), name),
      { code: 'backupDamaged', details: { name } },
    ]),
  ];
  const problems: FileProblem[] = [];
  for (const [path, fault] of files) {
    const read = await outcomeOf(() => reading(path, isSound));
    if ('value' in read && read.value) continue;
    const problem = 'problem' in read && read.problem.code !== 'projectDamaged' ? read.problem : fault;
    // A backup may have been rotated away meanwhile.
    if (existsSync(path)) problems.push({ file: relative(folder, path), problem });
  }
  return { backups: backups.length, problems };
}
