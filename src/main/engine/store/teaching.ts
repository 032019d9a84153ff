import type { TaskName } from '#core/tasks/task';
import type { Database } from './database';

const COUNTING = 'task = ? AND photos.deleted_at IS NULL AND excluded_for IS NULL';

/** In the order in which they were accepted. */
export const acceptedPhotos = (db: Database, task: TaskName): { id: string; plantId: string; reviewedAt: string }[] =>
  db.all(
    `SELECT photos.id, plant_id AS plantId, reviewed_at AS reviewedAt FROM photos
     JOIN annotations ON annotations.photo_id = photos.id AND accepted AND annotations.deleted_at IS NULL
     JOIN specimens ON specimens.photo_id = photos.id AND position = 0 AND specimens.deleted_at IS NULL
     WHERE ${COUNTING} ORDER BY reviewed_at, photos.rowid`,
    task,
  );

/** Those that no person has worked on. */
export const untouchedPhotos = (db: Database, task: TaskName): string[] =>
  db
    .all<{ id: string }>(
      `SELECT id FROM photos WHERE ${COUNTING} AND id NOT IN (SELECT photo_id FROM annotations WHERE deleted_at IS NULL) ORDER BY rowid`,
      task,
    )
    .map(({ id }) => id);
