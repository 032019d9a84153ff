import type { Annotation, ScaleCorrection, SignedReview } from '#core/annotation/annotation';
import type { Prediction } from '#core/photo-result';
import type { ScaleMarks } from '#core/scale/marks';
import { reviewedResult, type AnnotatedPhoto } from '#core/photo-sources';
import { Problem } from '#core/problem';
import type { PhotoRow } from '#core/project';
import type { Database } from './database';
import { REVIEWED, storeResult } from './results';

export function storedPrediction(db: Database, runId: string | null, photoId: string): Prediction | null {
  const row = db.one<{ prediction: string }>(
    'SELECT prediction FROM predictions WHERE run_id = ? AND photo_id = ?',
    runId,
    photoId,
  );
  return JSON.parse(row?.prediction ?? 'null') as Prediction | null;
}

export function reviewOf(db: Database, photoId: string): SignedReview | null {
  const row = db.one<{ accepted: number; reviewer: string; reviewedAt: string; annotation: string }>(
    'SELECT accepted, reviewer, reviewed_at AS reviewedAt, annotation FROM annotations WHERE photo_id = ? AND deleted_at IS NULL',
    photoId,
  );
  if (!row) return null;
  const { annotation, accepted, ...signature } = row;
  return { ...(JSON.parse(annotation) as Annotation), accepted: accepted === 1, ...signature };
}

export type StoredPhoto = AnnotatedPhoto & { id: string; review: SignedReview | null };

/** With the prediction that is shown. */
export function annotatedPhoto(db: Database, id: string): StoredPhoto {
  const row = db.one<Pick<PhotoRow, 'task' | 'width' | 'height' | 'runId'> & { correction: string; marks: string }>(
    "SELECT task, width, height, run_id AS runId, correction, ifnull(imported_marks, 'null') AS marks FROM photos WHERE id = ?",
    id,
  );
  if (!row) throw new Problem('photoUnknown');
  const { runId, correction, marks, ...photo } = row;
  return {
    ...photo,
    id,
    correction: JSON.parse(correction) as ScaleCorrection,
    importedMarks: JSON.parse(marks) as ScaleMarks | null,
    prediction: storedPrediction(db, runId, id),
    review: reviewOf(db, id),
  };
}

/** It takes its scale marks and its picture's flags from the prediction that is shown. A corrected scale is applied on reading. */
export function storeReviewedResult(db: Database, photo: StoredPhoto): void {
  if (photo.review) storeResult(db, REVIEWED, photo.id, reviewedResult(photo, photo.review));
  else db.run('DELETE FROM results WHERE source = ? AND photo_id = ?', REVIEWED, photo.id);
}
