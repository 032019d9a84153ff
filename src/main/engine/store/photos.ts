import { randomUUID } from 'node:crypto';
import type { Analysis } from '../../../core/findings';
import { Problem } from '../../../core/problem';
import type { PhotoDetail, PhotoPage, PhotoRow, Summary } from '../../../core/project';
import type { ScaleCorrection } from '../../../core/review/review';
import { modelFindings, sheetFindings, summaryOf } from '../../../core/review/reviewed';
import { taskOf } from '../../../core/tasks';
import { naturally, type FoundFile } from '../photos/find-files';
import type { Ingested } from '../photos/ingest';
import { now, type Database } from './database';
import { filer } from './filing';
import type { StoredFile } from './layout';
import { REVIEWED, storeMeasurement } from './measurements';
import { readingsOf } from './plants';
import { reviewOf } from './reviews';
import { readSettings } from './settings';

const ROWS = `
  SELECT photos.id, photos.name, plants.id AS plantId, plants.name AS plantName, varieties.name AS variety, summary,
    width, height, correction, tags, excluded_for AS excludedFor, run_id AS runId,
    CASE WHEN photos.deleted_at IS NOT NULL THEN 'deleted' WHEN excluded_for IS NOT NULL THEN 'excluded' WHEN accepted THEN 'accepted' WHEN reviews.photo_id IS NOT NULL THEN 'edited'
      WHEN run_id IS NOT NULL THEN 'predicted' ELSE 'waiting' END AS status,
    (SELECT avg(value) FROM ruler_readings WHERE plant_id = plants.id AND trait = ? AND deleted_at IS NULL) AS byHand
  FROM photos
  JOIN specimens ON specimens.photo_id = photos.id AND position = 0 AND specimens.deleted_at IS NULL
  JOIN plants ON plants.id = plant_id
  LEFT JOIN varieties ON varieties.id = variety_id
  LEFT JOIN reviews ON reviews.photo_id = photos.id AND reviews.deleted_at IS NULL`;

type RawRow = Omit<PhotoRow, 'summary' | 'correction' | 'tags'> & {
  summary: string | null;
  correction: string;
  tags: string;
};
const parsed = (row: RawRow): PhotoRow => ({
  ...row,
  summary: JSON.parse(row.summary ?? 'null') as Summary | null,
  correction: JSON.parse(row.correction) as ScaleCorrection,
  tags: JSON.parse(row.tags) as string[],
});
const firstTrait = (db: Database): string => taskOf(readSettings(db).task).traits[0];

function required<Row>(row: Row | undefined): Row {
  if (!row) throw new Problem('photoUnknown');
  return row;
}

export const photoRows = (db: Database): PhotoRow[] =>
  db
    .all<RawRow>(`${ROWS} WHERE photos.deleted_at IS NULL`, firstTrait(db))
    .map(parsed)
    .sort((a, b) => naturally(a.name, b.name));
/** Some photos in the order of their import, deleted ones too, and where the next page starts if there is one. */
export function photoPage(db: Database, from: number, size: number): PhotoPage {
  const rows = db.all<RawRow>(
    `${ROWS} WHERE photos.rowid BETWEEN ? AND ? ORDER BY photos.rowid`,
    firstTrait(db),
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
  parsed(required(db.one<RawRow>(`${ROWS} WHERE photos.id = ?`, firstTrait(db), id)));
export const storedFile = (db: Database, id: string): StoredFile =>
  required(db.one<StoredFile>('SELECT hash, format FROM photos WHERE id = ?', id));

/** With the prediction that is shown, or that of another run. */
export function photoDetail(db: Database, id: string, runId?: string): PhotoDetail {
  const row = photoRow(db, id);
  const stored = db.one<{ analysis: string }>(
    'SELECT analysis FROM predictions WHERE run_id = ? AND photo_id = ?',
    runId ?? row.runId,
    id,
  );
  const specimens = db
    .all<{ id: string; name: string }>(
      `SELECT plants.id, name FROM specimens JOIN plants ON plants.id = plant_id
       WHERE photo_id = ? AND specimens.deleted_at IS NULL ORDER BY position`,
      id,
    )
    .map((plant) => ({ name: plant.name, ruler: readingsOf(db, plant.id) }));
  return {
    ...row,
    task: readSettings(db).task,
    prediction: JSON.parse(stored?.analysis ?? 'null') as Analysis | null,
    review: reviewOf(db, id),
    specimens,
  };
}

/** Works out again all that is derived from a photo's prediction, labels and scale. */
export function refreshSummary(db: Database, id: string): void {
  const photo = photoDetail(db, id);
  const [predicted, reviewed] = [modelFindings(photo), photo.review && sheetFindings(photo, photo.review)];
  const current = reviewed ?? predicted;
  db.run('UPDATE photos SET summary = ? WHERE id = ?', JSON.stringify(current && summaryOf(current, photo.task)), id);
  if (predicted && photo.runId) storeMeasurement(db, photo, photo.runId, predicted);
  if (reviewed) storeMeasurement(db, photo, REVIEWED, reviewed);
}

/** The latest photo that was imported from this file. */
export const photoFrom = (db: Database, path: string): string | undefined =>
  db.one<{ id: string }>('SELECT id FROM photos WHERE source_path = ? ORDER BY rowid DESC LIMIT 1', path)?.id;

export interface AddedPhoto {
  id: string;
  /** The name of the photo with the same content that was there already. */
  duplicateOf?: string;
  /** It was there, but its file was missing or damaged. */
  isRepaired?: boolean;
}

/** Adds a photo, unless one with the same content is there. A deleted one is brought back. `since` is when the import began. */
export function addPhoto(db: Database, { name, path }: FoundFile, photo: Ingested, since = now()): AddedPhoto {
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
    const plant = filer(db)(id, path);
    db.run(
      'INSERT INTO photos (id, hash, format, name, source_path, width, height, imported_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
      id,
      photo.hash,
      photo.format,
      name,
      path,
      photo.width,
      photo.height,
      now(),
    );
    db.run('INSERT INTO specimens (id, photo_id, position, plant_id) VALUES (?, ?, 0, ?)', randomUUID(), id, plant);
    return { id };
  });
}
