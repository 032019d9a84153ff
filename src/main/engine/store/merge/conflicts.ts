import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { NOTHING } from '#core/annotation/annotation';
import { sideText, whatDiffers, type Conflict, type ConflictPictures, type Side } from '#core/conflicts';
import { isSameTopic } from '#core/traits/overrules';
import { annotatedPhoto } from '../annotated-photo';
import { Database, now } from '../database';
import { photoDetail } from '../photos';
import { placeOf } from '../places';
import { readingAt } from '../plants';

/** Two sides with the same topic are an older and a newer word on one thing. */
function topicOf(side: Side): string {
  if (side.kind === 'reading') return [side.kind, side.trait, side.repeat].join();
  if (side.kind === 'overrule') return [side.kind, side.overrule.trait, side.overrule.plant?.at].join();
  return side.kind === 'labels' ? [side.kind, side.review.reviewer].join() : side.kind;
}

/** Drops the open conflicts that this side of the same project has overtaken. `source` is that project's folder. */
export function dropOlderConflicts(db: Database, subjectId: string, newer: Side, source: string): void {
  const sql =
    'SELECT id, theirs FROM conflicts WHERE subject_id = ? AND source IN (?, ?) AND settled_at IS NULL AND theirs <> ?';
  for (const { id, theirs } of db.all<{ id: string; theirs: string }>(
    sql,
    subjectId,
    source,
    basename(source),
    JSON.stringify(newer),
  ))
    if (topicOf(JSON.parse(theirs) as Side) === topicOf(newer)) db.run('DELETE FROM conflicts WHERE id = ?', id);
}

/** Says whether it is new: one that was noted before, settled or not, is not raised again. */
export function noteConflict(
  db: Database,
  subjectId: string,
  theirs: Side,
  source: string,
  settledAt: string | null = null,
): boolean {
  const text = JSON.stringify(theirs);
  if (db.one('SELECT 1 FROM conflicts WHERE subject_id = ? AND theirs = ?', subjectId, text)) return false;
  db.run('INSERT INTO conflicts VALUES (?, ?, ?, ?, ?, ?)', randomUUID(), subjectId, text, source, now(), settledAt);
  return true;
}

export function ourSide(db: Database, id: string, theirs: Side): Side | null {
  if (theirs.kind === 'place' || theirs.kind === 'namesake') return { ...theirs, place: placeOf(db, id) };
  if (theirs.kind === 'reading') return { ...theirs, value: readingAt(db, { ...theirs, plantId: id })?.value ?? null };
  const { review, correction, overrules, excludedFor, specimens } = photoDetail(db, id);
  if (theirs.kind === 'labels') return review && { ...theirs, review };
  if (theirs.kind === 'scale') return { ...theirs, correction };
  if (theirs.kind === 'overrule') {
    const overrule = overrules.find((each) => isSameTopic(each, theirs.overrule));
    return overrule ? { ...theirs, overrule } : null;
  }
  return theirs.kind === 'plants'
    ? { ...theirs, names: specimens.map(({ name }) => name) }
    : { ...theirs, reason: excludedFor };
}

export interface StoredConflict {
  id: string;
  subjectId: string;
  subject: string;
  source: string;
  theirs: Side;
}

/** All that are open, or the one of this id. */
export const storedConflicts = (db: Database, id?: string): StoredConflict[] =>
  db
    .all<Record<keyof StoredConflict, string>>(
      `SELECT conflicts.id, subject_id AS subjectId, ifnull(photos.name, plants.name) AS subject, source, theirs FROM conflicts
       LEFT JOIN photos ON photos.id = subject_id LEFT JOIN plants ON plants.id = subject_id
       WHERE settled_at IS NULL ${id ? 'AND conflicts.id = @id' : ''} ORDER BY conflicts.rowid`,
      { ...(id && { id }) },
    )
    .map((row) => ({ ...row, theirs: JSON.parse(row.theirs) as Side }));

export const countConflicts = (db: Database): number =>
  db.all<{ count: number }>('SELECT count(*) AS count FROM conflicts WHERE settled_at IS NULL')[0].count;

export const openConflicts = (db: Database): Conflict[] =>
  storedConflicts(db).map(({ id, subjectId, subject, source, theirs }) => ({
    id,
    kind: theirs.kind,
    subject,
    source: basename(source),
    what: whatDiffers(theirs),
    ours: sideText(ourSide(db, subjectId, theirs)),
    theirs: sideText(theirs),
  }));

export function conflictPictures(db: Database, id: string): ConflictPictures {
  const conflict = storedConflicts(db, id).at(0);
  if (conflict?.theirs.kind !== 'labels') return null;
  const { width, height, review } = annotatedPhoto(db, conflict.subjectId);
  return { photoId: conflict.subjectId, width, height, ours: review ?? NOTHING, theirs: conflict.theirs.review };
}
