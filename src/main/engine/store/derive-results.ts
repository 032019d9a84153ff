import { predictedResult } from '#core/photo-sources';
import { DERIVATION_VERSION } from '#core/pixel-values';
import { annotatedPhoto, storeReviewedResult } from './annotated-photo';
import { Database } from './database';
import { predictionsOf } from './predictions';
import { storeResult } from './results';
import { updateSeries } from './series';

function deriveOwn(db: Database, id: string): void {
  db.run('DELETE FROM results WHERE photo_id = ?', id);
  if (!db.one('SELECT 1 FROM photos WHERE id = ?', id)) return;
  const photo = annotatedPhoto(db, id);
  for (const { runId, prediction } of predictionsOf(db, id))
    storeResult(db, runId, id, predictedResult(photo.task, prediction));
  storeReviewedResult(db, photo);
}

/** Works a photo's results out again, from its predictions and its annotation. */
export function deriveResultsOf(db: Database, id: string): void {
  deriveOwn(db, id);
  updateSeries(db, id);
}

/** Works every result out again if the project's are of another derivation, or if it has none yet. */
export function deriveResults(db: Database): void {
  const isCurrent = (): boolean =>
    db.one('SELECT 1 FROM derivation WHERE version = ?', DERIVATION_VERSION) !== undefined;
  if (isCurrent()) return;
  db.transaction(() => {
    if (isCurrent()) return;
    for (const { id } of db.all<{ id: string }>('SELECT id FROM photos')) deriveOwn(db, id);
    db.run('UPDATE derivation SET version = ?', DERIVATION_VERSION);
  });
}
