// A disc's diameter or a ground resolution belongs to the photos that it was given for.
import type { Database } from './database';

export type ScaleSetting = 'discCm' | 'cmPerPx';

/** Gives the photos that follow the project's value that value for their own, so that the project's can change. */
export const keepScale = (db: Database, name: ScaleSetting, value: number): void =>
  db.run('UPDATE photos SET correction = json_set(correction, @path, @value) WHERE correction -> @path IS NULL', {
    path: `$.${name}`,
    value,
  });

export function followProjectScale(db: Database, name: ScaleSetting, photoIds: readonly string[]): void {
  db.transaction(() => {
    for (const id of photoIds)
      db.run('UPDATE photos SET correction = json_remove(correction, ?) WHERE id = ?', `$.${name}`, id);
  });
}
