import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { Problem } from '../../../core/problem';
import type { ProjectInfo, Settings } from '../../../core/project';
import { Database } from './database';
import { PROJECT_FILE } from './layout';
import { changeSettings, readSettings } from './settings';

export const isProject = (folder: string): boolean => existsSync(join(folder, PROJECT_FILE));

/** A folder with one SQLite file, the photos under their hashes, and a cache that may be deleted. */
export class Project {
  readonly db: Database;

  private constructor(readonly folder: string) {
    this.db = new Database(join(folder, PROJECT_FILE));
  }

  static open(folder: string): Project {
    if (!isProject(folder)) throw new Problem('notAProject', { path: folder });
    return new Project(resolve(folder));
  }

  /** Only in a new or empty folder, so that a mistyped command does not scatter files among someone's photos. */
  static create(folder: string): Project {
    mkdirSync(folder, { recursive: true });
    if (readdirSync(folder).some((name) => !name.startsWith('.')))
      throw new Problem('folderNotEmpty', { path: folder });
    return new Project(resolve(folder));
  }

  get settings(): Settings {
    return readSettings(this.db);
  }

  get info(): ProjectInfo {
    return { name: basename(this.folder), folder: this.folder, settings: this.settings };
  }

  change(settings: Partial<Settings>): void {
    changeSettings(this.db, settings);
  }
}
