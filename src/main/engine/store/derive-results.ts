import { predictedResult } from '#core/photo-sources';
import { DERIVATION_VERSION } from '#core/pixel-values';
import type { TaskName } from '#core/tasks/task';
import { annotatedPhoto, storedPrediction, storeReviewedResult } from './annotated-photo';
import type { Database } from './database';
import { storeResult } from './results';

/** Works every result out again if the project's are of another derivation, or if it has none yet. */
export function deriveResults(db: Database): void {
  const isCurrent = (): boolean =>
    db.one('SELECT 1 FROM derivation WHERE version = ?', DERIVATION_VERSION) !== undefined;
  if (isCurrent()) return;
  db.transaction(() => {
    if (isCurrent()) return;
    const predictions = db.all<{ runId: string; photoId: string; task: TaskName }>(
      `SELECT runs.id AS runId, photo_id AS photoId, task FROM predictions JOIN runs ON runs.id = predictions.run_id
       JOIN photos ON photos.id = photo_id WHERE runs.deleted_at IS NULL`,
    );
    for (const { runId, photoId, task } of predictions) {
      const prediction = storedPrediction(db, runId, photoId);
      if (prediction) storeResult(db, runId, photoId, predictedResult(task, prediction));
    }
    for (const { id } of db.all<{ id: string }>('SELECT photo_id AS id FROM annotations WHERE deleted_at IS NULL'))
      storeReviewedResult(db, annotatedPhoto(db, id));
    db.run('UPDATE derivation SET version = ?', DERIVATION_VERSION);
  });
}
