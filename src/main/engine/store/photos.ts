import { randomUUID } from 'node:crypto';
import type { ScaleCorrection } from '#core/annotation/annotation';
import type { Size } from '#core/photo-result';
import type { PixelValues } from '#core/pixel-values';
import { Problem } from '#core/problem';
import type { PhotoDetail, PhotoPage, PhotoRow } from '#core/project';
import { taskOf } from '#core/tasks/definitions';
import { TASKS, type TaskName } from '#core/tasks/task';
import type { Overrule } from '#core/traits/overrules';
import { naturally, type FoundFile } from '../files/find-files';
import type { Ingested, StoredFile } from '../files/project-layout';
import { annotatedPhoto } from './annotated-photo';
import { now, type Database } from './database';
import { filer, suggestedFor, type Namesakes } from './filing';
import { PLANNED, readingsOf } from './plants';
import { REVIEWED } from './results';
import { readSettings } from './settings';

const ROWS = `
  SELECT photos.id, photos.name, plants.id AS plantId, plants.name AS plantName, varieties.name AS variety, task, pixel_values AS "values",
    width, height, correction, usual_disc_px AS usualDiscPx, lanes, overrules, tags, excluded_for AS excludedFor, run_id AS runId,
    iif(lanes IS NULL, NULL, (SELECT count(*) FROM specimens WHERE photo_id = photos.id AND deleted_at IS NULL)) AS laneCount,
    origin <> '${PLANNED}' AND EXISTS (SELECT 1 FROM plants WHERE origin = '${PLANNED}' AND deleted_at IS NULL) AS isStray,
    CASE WHEN photos.deleted_at IS NOT NULL THEN 'deleted' WHEN excluded_for IS NOT NULL THEN 'excluded' WHEN accepted THEN 'accepted' WHEN accepted IS NOT NULL THEN 'edited'
      WHEN run_id IS NOT NULL THEN 'predicted' ELSE 'waiting' END AS status,
    (SELECT avg(value) FROM ruler_readings WHERE plant_id = plants.id AND trait = ? ->> task AND deleted_at IS NULL) AS byHand
  FROM photos
  JOIN specimens ON specimens.photo_id = photos.id AND position = 0 AND specimens.deleted_at IS NULL
  JOIN plants ON plants.id = plant_id
  LEFT JOIN series ON series.photo_id = photos.id
  LEFT JOIN varieties ON varieties.id = variety_id
  LEFT JOIN annotations INDEXED BY annotations_by_photo ON annotations.photo_id = photos.id AND annotations.deleted_at IS NULL
  LEFT JOIN results ON results.photo_id = photos.id AND source = iif(accepted IS NULL, run_id, '${REVIEWED}')`;

type RawRow = Omit<PhotoRow, 'values' | 'correction' | 'overrules' | 'tags' | 'isStray'> & {
  isStray: number;
  overrules: string;
  values: string | null;
  correction: string;
  tags: string;
};
const parsed = (row: RawRow): PhotoRow => ({
  ...row,
  isStray: row.isStray === 1,
  values: JSON.parse(row.values ?? 'null') as PixelValues | null,
  correction: JSON.parse(row.correction) as ScaleCorrection,
  overrules: JSON.parse(row.overrules) as Overrule[],
  tags: JSON.parse(row.tags) as string[],
});
const FIRST_TRAITS = JSON.stringify(Object.fromEntries(TASKS.map((task) => [task, taskOf(task).traits[0]])));

function required<Row>(row: Row | undefined): Row {
  if (!row) throw new Problem('photoUnknown');
  return row;
}

export const photoRows = (db: Database): PhotoRow[] =>
  db
    .all<RawRow>(`${ROWS} WHERE photos.deleted_at IS NULL`, FIRST_TRAITS)
    .map(parsed)
    .sort((a, b) => naturally(a.name, b.name));
/** Some photos in the order of their import, deleted ones too, and where the next page starts if there is one. */
export function photoPage(db: Database, from: number, size: number): PhotoPage {
  const rows = db.all<RawRow>(
    `${ROWS} WHERE photos.rowid BETWEEN ? AND ? ORDER BY photos.rowid`,
    FIRST_TRAITS,
    from,
    from + size - 1,
  );
  const next =
    db.one<{ next: number | null }>('SELECT min(rowid) AS next FROM photos WHERE rowid >= ?', from + size)?.next ??
    null;
  return { rows: rows.map(parsed), next };
}

/** Its file, its labels and its predictions all stay. */
export const markDeleted = (db: Database, id: string, isDeleted: boolean): void =>
  db.run('UPDATE photos SET deleted_at = ? WHERE id = ?', isDeleted ? now() : null, id);

export const photoRow = (db: Database, id: string): PhotoRow =>
  parsed(required(db.one<RawRow>(`${ROWS} WHERE photos.id = ?`, FIRST_TRAITS, id)));
export type PhotoFileRow = StoredFile &
  Size & { id: string; name: string; task: TaskName; path: string; isDeleted: number };
const FILES =
  'SELECT id, name, task, source_path AS path, hash, format, width, height, deleted_at IS NOT NULL AS isDeleted FROM photos';

export const storedFile = (db: Database, id: string): PhotoFileRow =>
  required(db.one<PhotoFileRow>(`${FILES} WHERE id = ?`, id));
export const storedFiles = (db: Database): PhotoFileRow[] => db.all(`${FILES} ORDER BY rowid`);
export const photoWithHash = (db: Database, hash: string): PhotoFileRow | undefined =>
  db.one(`${FILES} WHERE hash = ?`, hash);

export function photoDetail(db: Database, id: string): PhotoDetail {
  const specimens = db
    .all<{ id: string; name: string; variety: string | null }>(
      `SELECT plants.id, plants.name, varieties.name AS variety FROM specimens JOIN plants ON plants.id = plant_id
       LEFT JOIN varieties ON varieties.id = variety_id
       WHERE photo_id = ? AND specimens.deleted_at IS NULL ORDER BY position`,
      id,
    )
    .map((plant) => ({ name: plant.name, variety: plant.variety, ruler: readingsOf(db, plant.id) }));
  const row = photoRow(db, id);
  const suggestedPlants = row.isStray ? suggestedFor(db, storedFile(db, id).path) : [];
  return { ...row, ...annotatedPhoto(db, id), specimens, suggestedPlants };
}

/** The latest photo that was imported from this file, since that time if one is given. */
export const photoFrom = (db: Database, path: string, since = ''): string | undefined =>
  db.one<{ id: string }>(
    'SELECT id FROM photos WHERE source_path = ? AND imported_at >= ? ORDER BY rowid DESC LIMIT 1',
    path,
    since,
  )?.id;

export interface AddedPhoto {
  id: string;
  /** The name of the photo with the same content that was there already. */
  duplicateOf?: string;
  /** It was there, but its file was missing or damaged. */
  isRepaired?: boolean;
}

/** Adds a photo, unless one with the same content is there. A deleted one is brought back. `since` is when the import began. */
export function addPhoto(
  db: Database,
  { name, path }: FoundFile,
  photo: Ingested & { task?: TaskName },
  since = now(),
  batch?: Namesakes,
): AddedPhoto {
  return db.transaction(() => {
    const known = db.one<{ id: string; name: string; deletedAt: string | null; importedAt: string }>(
      'SELECT id, name, deleted_at AS deletedAt, imported_at AS importedAt FROM photos WHERE hash = ?',
      photo.hash,
    );
    if (known?.deletedAt) markDeleted(db, known.id, false);
    // Two identical files of one import may both have been written.
    if (known && photo.isWritten && known.importedAt < since) return { id: known.id, isRepaired: true };
    if (known) return { id: known.id, duplicateOf: known.deletedAt ? undefined : known.name };
    const id = randomUUID();
    const plant = filer(db, batch)(id, path);
    db.run(
      'INSERT INTO photos (id, hash, format, name, source_path, width, height, imported_at, task) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
      id,
      photo.hash,
      photo.format,
      name,
      path,
      photo.width,
      photo.height,
      now(),
      photo.task ?? readSettings(db).task,
    );
    db.run('INSERT INTO specimens (id, photo_id, position, plant_id) VALUES (?, ?, 0, ?)', randomUUID(), id, plant);
    return { id };
  });
}
