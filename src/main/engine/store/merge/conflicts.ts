import { randomUUID } from 'node:crypto';
import { sideText, whatDiffers, type Conflict, type Side } from '#core/conflicts';
import { replaceReview, storeEdit } from '../annotations';
import { now, type Database } from '../database';
import { movePhotos } from '../filing';
import { photoDetail } from '../photos';
import { placeOf, placer } from '../places';
import { readingAt, storeReading } from '../plants';

/** Says whether it is new: one that was noted before, settled or not, is not raised again. */
export function noteConflict(db: Database, subjectId: string, theirs: Side, source: string): boolean {
  const text = JSON.stringify(theirs);
  if (db.one('SELECT 1 FROM conflicts WHERE subject_id = ? AND theirs = ?', subjectId, text)) return false;
  db.run('INSERT INTO conflicts VALUES (?, ?, ?, ?, ?, NULL)', randomUUID(), subjectId, text, source, now());
  return true;
}

function ourSide(db: Database, id: string, theirs: Side): Side | null {
  if (theirs.kind === 'place') return { ...theirs, place: placeOf(db, id) };
  if (theirs.kind === 'reading') return { ...theirs, value: readingAt(db, { ...theirs, plantId: id })?.value ?? null };
  const { review, correction, excludedFor, specimens } = photoDetail(db, id);
  if (theirs.kind === 'labels') return review && { ...theirs, review };
  if (theirs.kind === 'scale') return { ...theirs, correction };
  return theirs.kind === 'plants'
    ? { ...theirs, names: specimens.map(({ name }) => name) }
    : { ...theirs, reason: excludedFor };
}

interface Stored {
  id: string;
  subjectId: string;
  subject: string;
  source: string;
  theirs: string;
}

const OPEN = `SELECT conflicts.id, subject_id AS subjectId, ifnull(photos.name, plants.name) AS subject, source, theirs FROM conflicts
  LEFT JOIN photos ON photos.id = subject_id LEFT JOIN plants ON plants.id = subject_id WHERE settled_at IS NULL`;

export const countConflicts = (db: Database): number =>
  db.all<{ count: number }>('SELECT count(*) AS count FROM conflicts WHERE settled_at IS NULL')[0].count;

export function openConflicts(db: Database): Conflict[] {
  return db.all<Stored>(`${OPEN} ORDER BY conflicts.rowid`).map(({ subjectId, theirs, ...conflict }) => {
    const side = JSON.parse(theirs) as Side;
    return {
      ...conflict,
      what: whatDiffers(side),
      ours: sideText(ourSide(db, subjectId, side)),
      theirs: sideText(side),
    };
  });
}

function takeTheirs(db: Database, id: string, side: Side): void {
  if (side.kind === 'place') return placer(db)(id, side.place);
  if (side.kind === 'reading') return void storeReading(db, { ...side, plantId: id });
  if (side.kind === 'plants') return movePhotos(db, [id], side.names);
  if (side.kind === 'labels') replaceReview(db, id, side.review);
  else storeEdit(db, { photoId: id, ...(side.kind === 'scale' ? side : { excludedFor: side.reason }) }, '');
}

export function settleConflicts(db: Database, ids: readonly string[], keep: 'ours' | 'theirs'): void {
  db.transaction(() => {
    for (const { id, subjectId, theirs } of ids.flatMap((each) =>
      db.all<Stored>(`${OPEN} AND conflicts.id = ?`, each),
    )) {
      if (keep === 'theirs') takeTheirs(db, subjectId, JSON.parse(theirs) as Side);
      db.run('UPDATE conflicts SET settled_at = ? WHERE id = ?', now(), id);
    }
  });
}
