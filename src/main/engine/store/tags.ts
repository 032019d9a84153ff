import { tidy } from '#core/sheets/columns';
import type { Database } from './database';

/** Gives photos some tags and takes others away. */
export function tagPhotos(
  db: Database,
  photoIds: readonly string[],
  add: readonly string[],
  remove: readonly string[] = [],
): void {
  db.transaction(() => {
    for (const id of photoIds) {
      const before = JSON.parse(
        db.one<{ tags: string }>('SELECT tags FROM photos WHERE id = ?', id)?.tags ?? '[]',
      ) as string[];
      const tags = new Set([...before, ...add.map(tidy)].filter((tag) => tag !== '' && !remove.includes(tag)));
      db.run('UPDATE photos SET tags = ? WHERE id = ?', JSON.stringify([...tags]), id);
    }
  });
}
