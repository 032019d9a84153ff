import { basename } from 'node:path';
import type { Side, Verdict } from '#core/conflicts';
import { withOverrule } from '#core/traits/overrules';
import { replaceReview, storeEdit } from '../annotations';
import { Database, now } from '../database';
import { givePhotos, movePhotos } from '../filing';
import { markDeleted, photoRow } from '../photos';
import { placer } from '../places';
import { joinedPlant, photosOf, readingAt, storeReading } from '../plants';
import { noteConflict, storedConflicts, type StoredConflict } from './conflicts';

/** Lets a plant that was held back in: as one of its own, or as ours, which then gets its photos and readings. */
function settleNamesake(
  db: Database,
  { subjectId, subject, source }: StoredConflict,
  { plantId, place }: Extract<Side, { kind: 'namesake' }>,
  keep: Verdict,
): void {
  for (const id of photosOf(db, plantId)) markDeleted(db, id, false);
  if (keep === 'both')
    return db.run(
      'UPDATE plants SET deleted_at = NULL, name = ? WHERE id = ?',
      `${subject} (${basename(source)})`,
      plantId,
    );
  db.run('UPDATE plants SET joined_to = ? WHERE id = ?', subjectId, plantId);
  db.run('UPDATE specimens SET plant_id = ? WHERE plant_id = ?', subjectId, plantId);
  noteConflict(db, subjectId, { kind: 'place', place }, source, now());
  if (keep === 'theirs') placer(db)(subjectId, place);
  const sql = 'SELECT id, trait, repeat, value FROM ruler_readings WHERE plant_id = ? AND deleted_at IS NULL';
  for (const { id, trait, repeat, value } of db.all<{ id: string; trait: string; repeat: number; value: number }>(
    sql,
    plantId,
  )) {
    const known = readingAt(db, { plantId: subjectId, trait, repeat });
    if (!known) db.run('UPDATE ruler_readings SET plant_id = ? WHERE id = ?', subjectId, id);
    else if (known.value !== value) noteConflict(db, subjectId, { kind: 'reading', trait, repeat, value }, source);
  }
}

function takeTheirs(db: Database, id: string, side: Exclude<Side, { kind: 'namesake' }>): void {
  if (side.kind === 'place') placer(db)(id, side.place);
  else if (side.kind === 'reading') storeReading(db, { ...side, plantId: id });
  else if (side.kind === 'labels') replaceReview(db, id, side.review);
  else if (side.kind === 'overrule')
    storeEdit(db, { photoId: id, overrules: withOverrule(photoRow(db, id).overrules, side.overrule) }, '');
  else if (side.kind !== 'plants')
    storeEdit(db, { photoId: id, ...(side.kind === 'exclusion' ? { excludedFor: side.reason } : side) }, '');
  else if (side.ids)
    givePhotos(
      db,
      [id],
      side.ids.map((plantId) => joinedPlant(db, plantId)),
    );
  else movePhotos(db, [id], side.names);
}

export function settleConflicts(db: Database, ids: readonly string[], keep: Verdict): void {
  db.transaction(() => {
    for (const conflict of ids.flatMap((id) => storedConflicts(db, id))) {
      const { id, subjectId, theirs } = conflict;
      if (theirs.kind === 'namesake') settleNamesake(db, conflict, theirs, keep);
      else if (keep === 'theirs') takeTheirs(db, subjectId, theirs);
      db.run('UPDATE conflicts SET settled_at = ? WHERE id = ?', now(), id);
    }
  });
}
