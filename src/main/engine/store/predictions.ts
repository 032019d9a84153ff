import { randomUUID } from 'node:crypto';
import type { Device } from '../../../core/devices';
import type { Analysis } from '../../../core/findings';
import type { PreparedModel } from '../inference/prepare-model';
import type { DetectionSettings } from '../pipeline/detect-plants';
import { now, type Database } from './database';
import { refreshSummary } from './photos';

/** The run of this model with these settings, begun now or earlier. */
export function runFor(
  db: Database,
  model: Pick<PreparedModel, 'name' | 'hash'>,
  { skeleton, minScore }: DetectionSettings,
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

export function photosOutsideRun(db: Database, runId: string): { id: string; name: string }[] {
  return db.all('SELECT id, name FROM photos WHERE run_id IS NOT ? AND deleted_at IS NULL ORDER BY rowid', runId);
}

export function hasPrediction(db: Database, runId: string, photoId: string): boolean {
  return db.one('SELECT 1 FROM predictions WHERE run_id = ? AND photo_id = ?', runId, photoId) !== undefined;
}

/** Makes the run's prediction the one shown, storing it first if it is new. Those of other runs stay. */
export function showPrediction(
  db: Database,
  runId: string,
  photoId: string,
  fresh?: { analysis: Analysis; device: Device },
): void {
  if (fresh)
    db.run(
      'INSERT OR IGNORE INTO predictions VALUES (?, ?, ?, ?)',
      runId,
      photoId,
      fresh.device,
      JSON.stringify(fresh.analysis),
    );
  db.run('UPDATE photos SET run_id = ? WHERE id = ?', runId, photoId);
  refreshSummary(db, photoId);
}
