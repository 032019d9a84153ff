import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { Problem } from '#core/problem';
import type { ProjectInfo, Settings } from '#core/project';
import { PROJECT_FILE } from '../files/project-layout';
import { makeFolder } from '../files/write-whole';
import { backUp, listBackups } from './backups/backups';
import { Database, MIGRATIONS } from './database';
import { deriveResults } from './derive-results';
import { readSettings, storeSettings } from './settings';

export const isProject = (folder: string): boolean => existsSync(join(folder, PROJECT_FILE));

/** A folder with one SQLite file, the photos under their hashes, and a cache that may be deleted. */
export class Project {
  readonly db: Database;

  private constructor(readonly folder: string) {
    this.db = new Database(join(folder, PROJECT_FILE), MIGRATIONS, () => backUp(folder, 'upgrade'));
    deriveResults(this.db);
  }

  static open(folder: string): Project {
    // SQLite would take an emptied file for a new database, and hide the loss.
    const isLost = isProject(folder) ? statSync(join(folder, PROJECT_FILE)).size === 0 : true;
    if (isLost && (listBackups(folder).length > 0 || (isProject(folder) && existsSync(join(folder, 'photos')))))
      throw new Problem('projectDamaged');
    if (!isProject(folder)) throw new Problem('notAProject', { path: folder });
    return new Project(resolve(folder));
  }

  /** Only in a new or empty folder, so that a mistyped command does not scatter files among someone's photos. */
  static create(folder: string, settings: Partial<Settings> = {}): Project {
    makeFolder(folder);
    if (readdirSync(folder).some((name) => !name.startsWith('.')))
      throw new Problem('folderNotEmpty', { path: folder });
    let project: Project | undefined;
    try {
      project = new Project(resolve(folder));
      project.change(settings);
      return project;
    } catch (error) {
      // Half a project would pass for one of the default task next time.
      project?.db.close();
      for (const ending of ['-wal', '-shm', '']) rmSync(join(folder, PROJECT_FILE + ending), { force: true });
      throw error;
    }
  }

  get settings(): Settings {
    return readSettings(this.db);
  }

  get info(): ProjectInfo {
    return { name: basename(this.folder), folder: this.folder, settings: this.settings };
  }

  change(settings: Partial<Settings>): void {
    storeSettings(this.db, settings);
  }
}
