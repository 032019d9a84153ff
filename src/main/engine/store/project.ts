import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { Problem } from '../../../core/problem';
import { DEFAULT_SETTINGS, settingsSchema, type ProjectInfo, type Settings } from '../../../core/project';
import { Database } from './database';
import { PROJECT_FILE } from './layout';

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
    const rows = this.db.all<{ name: string; value: string }>('SELECT name, value FROM settings');
    return settingsSchema.parse({
      ...DEFAULT_SETTINGS,
      ...Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)])),
    });
  }

  get info(): ProjectInfo {
    return { name: basename(this.folder), folder: this.folder, settings: this.settings };
  }

  change(settings: Partial<Settings>): void {
    this.db.transaction(() => {
      for (const [name, value] of Object.entries(settings))
        this.db.run('INSERT OR REPLACE INTO settings VALUES (?, ?)', name, JSON.stringify(value));
    });
  }
}
