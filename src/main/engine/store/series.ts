// What the photos just before and after one say of its disc. It is derived, as the results are.
import { NO_MARKS, type ScaleMarks } from '#core/scale/marks';
import { SERIES_REACH, seriesOf, usualDiscPx } from '#core/scale/series';
import type { Database } from './database';

interface Row {
  id: string;
  offset: number;
  path: string;
  width: number;
  height: number;
  marks: string | null;
  usual: number | null;
}

/** For after a photo's prediction has changed. Gives the photos whose scale that bears on. */
export function updateSeries(db: Database, photoId: string): string[] {
  const rows = db.all<Row>(
    `SELECT near.id, near.rowid - own.rowid AS offset, near.source_path AS path, near.width, near.height,
       pixel_values -> 'marks' AS marks, usual_disc_px AS usual
     FROM photos AS own JOIN photos AS near ON near.rowid BETWEEN own.rowid - @reach AND own.rowid + @reach
     LEFT JOIN results ON source = near.run_id AND results.photo_id = near.id LEFT JOIN series ON series.photo_id = near.id
     WHERE own.id = @photoId ORDER BY near.rowid`,
    { photoId, reach: 2 * SERIES_REACH },
  );
  const photos = rows.map(({ path, width, height, marks }) => ({
    series: seriesOf(path, width, height),
    marks: marks ? (JSON.parse(marks) as ScaleMarks) : NO_MARKS,
  }));
  return rows.flatMap(({ id, offset, usual: before }, index) => {
    const usual = Math.abs(offset) <= SERIES_REACH ? usualDiscPx(photos, index) : before;
    if (usual === before) return [];
    db.run('INSERT OR REPLACE INTO series VALUES (?, ?)', id, usual);
    return id;
  });
}
