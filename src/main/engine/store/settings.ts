import { DEFAULT_SETTINGS, settingsSchema, type Settings } from '#core/project';
import type { Database } from './database';

const lastRead = new WeakMap<Database, { stored: string; settings: Settings }>();

/** Read afresh each time, as another program may share the project, but parsed only when they have changed. */
export function readSettings(db: Database): Settings {
  const [{ stored }] = db.all<{ stored: string }>(
    'SELECT json_group_object(name, json(value)) AS stored FROM settings',
  );
  const last = lastRead.get(db);
  if (last?.stored === stored) return last.settings;
  const settings = settingsSchema.parse({ ...DEFAULT_SETTINGS, ...(JSON.parse(stored) as object) });
  lastRead.set(db, { stored, settings });
  return settings;
}

export function storeSettings(db: Database, settings: Partial<Settings>): void {
  db.transaction(() => {
    for (const [name, value] of Object.entries(settings))
      db.run(
        'INSERT INTO settings VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value',
        name,
        JSON.stringify(value),
      );
  });
}
