import { randomUUID } from 'node:crypto';
import type { Device } from '#core/devices';
import type { DetectionSettings } from '#core/model/model-options';
import type { Prediction } from '#core/photo-result';
import { predictedResult } from '#core/photo-sources';
import type { TaskName } from '#core/tasks/task';
import { annotatedPhoto, storeReviewedResult } from './annotated-photo';
import { now, type Database } from './database';
import { storedFile } from './photos';
import { storeResult } from './results';

/** The run of this model with these settings, begun now or earlier. */
export function runFor(
  db: Database,
  model: { name: string; hash: string },
  /** None for imported labels with scores, whose hash stands in for a model's. */
  { skeleton, minScore }: Partial<DetectionSettings>,
): string {
  const settings = JSON.stringify({ skeleton, minScore });
  return db.transaction(() => {
    const known = db.one<{ id: string }>(
      'SELECT id FROM runs WHERE model_hash = ? AND settings = ? AND deleted_at IS NULL',
      model.hash,
      settings,
    );
    if (known) return known.id;
    const id = randomUUID();
    db.run('INSERT INTO runs VALUES (?, ?, ?, ?, ?, NULL)', id, model.name, model.hash, settings, now());
    return id;
  });
}

/** With no run, those that have no prediction at all. */
export function photosOutsideRun(db: Database, task: TaskName, runId?: string): { id: string; name: string }[] {
  const sql =
    'SELECT id, name FROM photos WHERE task = ? AND (run_id IS NULL OR run_id <> ?) AND deleted_at IS NULL ORDER BY rowid';
  return db.all(sql, task, runId ?? null);
}

export function hasPrediction(db: Database, runId: string, photoId: string): boolean {
  return db.one('SELECT 1 FROM predictions WHERE run_id = ? AND photo_id = ?', runId, photoId) !== undefined;
}

/** Makes the run's prediction the one shown, storing it first if it is new. Those of other runs stay. */
export function showPrediction(
  db: Database,
  runId: string,
  photoId: string,
  fresh?: { prediction: Prediction; device: Device },
): void {
  if (fresh) storePrediction(db, runId, photoId, fresh.prediction, fresh.device);
  db.run('UPDATE photos SET run_id = ? WHERE id = ?', runId, photoId);
  if (db.one('SELECT 1 FROM annotations WHERE photo_id = ? AND deleted_at IS NULL', photoId))
    storeReviewedResult(db, annotatedPhoto(db, photoId));
}

/** A run's first prediction for a photo stays. */
export function storePrediction(
  db: Database,
  runId: string,
  photoId: string,
  prediction: Prediction,
  device: Device,
): void {
  if (hasPrediction(db, runId, photoId)) return;
  db.run('INSERT INTO predictions VALUES (?, ?, ?, ?)', runId, photoId, device, JSON.stringify(prediction));
  storeResult(db, runId, photoId, predictedResult(storedFile(db, photoId).task, prediction));
}
