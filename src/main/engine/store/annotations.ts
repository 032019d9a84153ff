// A person's work on photos. All of this is for use inside a transaction, and never touches a prediction.
import type { SignedReview } from '#core/annotation/annotation';
import { withDelta, type Edit } from '#core/annotation/edits';
import { isForest } from '#core/annotation/stems';
import type { ScaleMarks } from '#core/scale/marks';
import { Problem } from '#core/problem';
import { withClassNames } from '#core/review/classes';
import { annotatedPhoto, storeReviewedResult, type StoredPhoto } from './annotated-photo';
import { now, type Database } from './database';
import { markDeleted } from './photos';
import { sizeCounts } from './results';

function write(db: Database, photo: StoredPhoto, review: SignedReview | null): void {
  if (review)
    db.run(
      `INSERT INTO annotations VALUES (?, ?, ?, ?, NULL, ?) ON CONFLICT DO UPDATE SET
       (accepted, reviewer, reviewed_at, annotation) = (excluded.accepted, excluded.reviewer, excluded.reviewed_at, excluded.annotation)`,
      photo.id,
      Number(review.accepted),
      review.reviewer,
      review.reviewedAt,
      JSON.stringify({ nodes: review.nodes, boxes: review.boxes }),
    );
  storeReviewedResult(db, { ...photo, review });
}

/** What the photo had is kept, marked as deleted. */
export function replaceReview(db: Database, photoId: string, review: SignedReview | null): void {
  db.run('UPDATE annotations SET deleted_at = ? WHERE photo_id = ? AND deleted_at IS NULL', now(), photoId);
  write(db, annotatedPhoto(db, photoId), review);
}

export function storeEdit(
  db: Database,
  { photoId, review: delta, correction, overrules, excludedFor, isDeleted }: Edit,
  reviewer: string,
): void {
  if (correction) db.run('UPDATE photos SET correction = ? WHERE id = ?', JSON.stringify(correction), photoId);
  if (overrules) db.run('UPDATE photos SET overrules = ? WHERE id = ?', JSON.stringify(overrules), photoId);
  if (excludedFor !== undefined) db.run('UPDATE photos SET excluded_for = ? WHERE id = ?', excludedFor, photoId);
  if (isDeleted !== undefined) markDeleted(db, photoId, isDeleted);
  if (delta === undefined) return;
  const photo = annotatedPhoto(db, photoId);
  const review = withDelta(photo.review, delta);
  if (!review) return replaceReview(db, photoId, null);
  // Another program may have changed the photo since the window read it.
  if (!isForest(review.nodes)) throw new Problem('editOutdated');
  write(db, photo, { ...review, reviewer, reviewedAt: now() });
}

export const storeImportedMarks = (db: Database, photoId: string, marks: ScaleMarks): void =>
  db.run('UPDATE photos SET imported_marks = ? WHERE id = ?', JSON.stringify(marks), photoId);

export const hasReviews = (db: Database): boolean =>
  db.one('SELECT 1 FROM annotations WHERE deleted_at IS NULL') !== undefined;

export const photosWithClass = (db: Database, name: string): string[] =>
  [...sizeCounts(db)].flatMap(([id, counts]) => (counts.some(([label]) => label === name) ? id : []));

export function relabelClass(db: Database, from: string, to: string): void {
  for (const id of photosWithClass(db, from)) {
    const photo = annotatedPhoto(db, id);
    const { review } = photo;
    write(db, photo, review && withClassNames(review, [[from, to]]));
  }
}
