import { randomUUID } from 'node:crypto';
import type { Device } from '#core/devices';
import type { DetectionSettings } from '#core/model/model-options';
import type { Prediction } from '#core/photo-result';
import { predictedResult } from '#core/photo-sources';
import { withClassNames } from '#core/review/classes';
import type { TaskName } from '#core/tasks/task';
import { annotatedPhoto, reviewOf, storeReviewedResult } from './annotated-photo';
import { now, type Database } from './database';
import { storedFile } from './photos';
import { storeResult } from './results';
import { updateSeries } from './series';
import { readSettings } from './settings';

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

/** The plant's own sizes help to choose its disc, so a new run must not change those of an accepted photo. */
function withAcceptedSizes(db: Database, photoId: string, fresh: Prediction): Prediction {
  if (!reviewOf(db, photoId)?.accepted) return fresh;
  const accepted = annotatedPhoto(db, photoId).prediction?.marks;
  if (!accepted || !fresh.marks) return fresh;
  return { ...fresh, marks: { ...fresh.marks, podPx: accepted.podPx, stemPx: accepted.stemPx } };
}

/** Makes the run's prediction the one shown, storing it first if it is new. Those of other runs stay.
 * Gives the photos nearby whose scale it bears on. */
export function showPrediction(
  db: Database,
  runId: string | null,
  photoId: string,
  fresh?: { prediction: Prediction; device: Device },
): string[] {
  if (runId && fresh)
    storePrediction(db, runId, photoId, withAcceptedSizes(db, photoId, fresh.prediction), fresh.device);
  db.run('UPDATE photos SET run_id = ? WHERE id = ?', runId, photoId);
  if (db.one('SELECT 1 FROM annotations WHERE photo_id = ? AND deleted_at IS NULL', photoId))
    storeReviewedResult(db, annotatedPhoto(db, photoId));
  return updateSeries(db, photoId);
}

/** A run's first prediction for a photo stays. */
export function storePrediction(db: Database, runId: string, photoId: string, found: Prediction, device: Device): void {
  if (hasPrediction(db, runId, photoId)) return;
  const prediction = withClassNames(found, readSettings(db).renamedClasses);
  db.run('INSERT INTO predictions VALUES (?, ?, ?, ?)', runId, photoId, device, JSON.stringify(prediction));
  storeResult(db, runId, photoId, predictedResult(storedFile(db, photoId).task, prediction));
}

/** By every run. */
export const predictionsOf = (
  db: Database,
  photoId: string,
): { runId: string; device: Device; prediction: Prediction }[] =>
  db
    .all<{ runId: string; device: Device; prediction: string }>(
      'SELECT run_id AS runId, device, prediction FROM predictions JOIN runs ON runs.id = run_id WHERE photo_id = ? AND deleted_at IS NULL',
      photoId,
    )
    .map((row) => ({ ...row, prediction: JSON.parse(row.prediction) as Prediction }));

/** So that predictions are still scored against the labels of a class that has been renamed. */
export function relabelPredictions(db: Database, from: string, to: string): void {
  const sql = 'SELECT DISTINCT photo_id AS id FROM predictions WHERE instr(prediction, ?)';
  for (const { id } of db.all<{ id: string }>(sql, JSON.stringify(from))) {
    for (const { runId, prediction } of predictionsOf(db, id)) {
      const renamed = withClassNames(prediction, [[from, to]]);
      db.run(
        'UPDATE predictions SET prediction = ? WHERE run_id = ? AND photo_id = ?',
        JSON.stringify(renamed),
        runId,
        id,
      );
      storeResult(db, runId, id, predictedResult(storedFile(db, id).task, renamed));
    }
  }
}

export const shownRun = (db: Database, photoId: string): string | null =>
  db.one<{ id: string | null }>('SELECT run_id AS id FROM photos WHERE id = ?', photoId)?.id ?? null;

/** Removes a run that no photo shows, with all that it predicted. */
export function forgetRun(db: Database, runId: string): void {
  if (db.one('SELECT 1 FROM photos WHERE run_id = ?', runId)) return;
  db.run('DELETE FROM results WHERE source = ?', runId);
  db.run('DELETE FROM predictions WHERE run_id = ?', runId);
  db.run('UPDATE runs SET deleted_at = ? WHERE id = ?', now(), runId);
}
