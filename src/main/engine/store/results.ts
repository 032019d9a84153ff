// The results table: each photo's pixel values by each run and by a person, written with the prediction or the edit.
import type { Path } from '#core/geometry/path';
import { plantsIn, type PhotoResult } from '#core/photo-result';
import { pixelValuesOf, sizeCountsOf, type PixelValues, type SizeCounts } from '#core/pixel-values';
import type { PhotoRow } from '#core/project';
import type { Database } from './database';

/** The source of a person's results. A run's is its id. */
export const REVIEWED = 'reviewed';

export function storeResult(db: Database, source: string, photoId: string, result: PhotoResult): void {
  db.run(
    'INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?)',
    source,
    photoId,
    JSON.stringify(pixelValuesOf(result)),
    source === REVIEWED ? JSON.stringify(sizeCountsOf(result.detections)) : null,
    JSON.stringify(plantsIn(result).map(({ stems }) => stems)),
  );
}

/** Each plant's stems. They are most of a row, and so are read only when they are needed. */
export function storedStems(db: Database, source: string, photoId: string): Path[][] {
  const row = db.one<{ stems: string }>('SELECT stems FROM results WHERE source = ? AND photo_id = ?', source, photoId);
  return JSON.parse(row?.stems ?? '[]') as Path[][];
}

/** For each reviewed photo. */
export function sizeCounts(db: Database): Map<string, SizeCounts> {
  const rows = db.all<{ id: string; counts: string }>(
    'SELECT photo_id AS id, size_counts AS counts FROM results WHERE source = ?',
    REVIEWED,
  );
  return new Map(rows.map(({ id, counts }) => [id, JSON.parse(counts) as SizeCounts]));
}

/** One plant in one photo, with the source's values for that photo. */
export interface SpecimenRow extends Pick<
  PhotoRow,
  'name' | 'task' | 'width' | 'height' | 'correction' | 'usualDiscPx' | 'lanes' | 'overrules' | 'plantId'
> {
  photoId: string;
  position: number;
  /** 1 if a person has accepted the photo. */
  isAccepted: number;
  /** Null where the source has nothing for the photo. */
  source: string | null;
  values: PixelValues | null;
}

/** Which source counts for a photo. */
const SOURCE_OF = {
  model: 'photos.run_id',
  reviewed: `(SELECT '${REVIEWED}' FROM annotations INDEXED BY annotations_by_photo WHERE photo_id = photos.id AND accepted AND deleted_at IS NULL)`,
  run: '@runId',
};
const COUNTING_PHOTOS = 'photos.deleted_at IS NULL AND excluded_for IS NULL';

export function specimenRows(db: Database, source: 'model' | 'reviewed' | { runId: string }): SpecimenRow[] {
  const rows = db.all<Record<keyof SpecimenRow, unknown>>(
    `SELECT plant_id AS plantId, photos.id AS photoId, name, task, width, height, correction, usual_disc_px AS usualDiscPx,
       lanes, overrules, position, source, pixel_values AS "values", ${SOURCE_OF.reviewed} IS NOT NULL AS isAccepted
     FROM photos CROSS JOIN specimens ON specimens.photo_id = photos.id AND specimens.deleted_at IS NULL
     LEFT JOIN series ON series.photo_id = photos.id
     LEFT JOIN results ON source = ${SOURCE_OF[typeof source === 'string' ? source : 'run']} AND results.photo_id = photos.id
     WHERE ${COUNTING_PHOTOS}`,
    { ...(typeof source === 'object' && source) },
  );
  for (const row of rows) {
    row.correction = JSON.parse(row.correction as string);
    row.overrules = JSON.parse(row.overrules as string);
    row.values = JSON.parse((row.values as string | null) ?? 'null');
  }
  return rows as SpecimenRow[];
}

/** The photos that a source has nothing for. */
export const countLacking = (db: Database, source: 'model' | 'reviewed'): number =>
  db.all<{ count: number }>(
    `SELECT count(*) AS count FROM photos WHERE ${COUNTING_PHOTOS} AND ${SOURCE_OF[source]} IS NULL`,
  )[0].count;
