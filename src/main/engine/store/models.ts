import { join } from 'node:path';
import type { ModelComparison, TrainingFacts } from '../../../core/model/catalogue';
import { Problem } from '../../../core/problem';
import { now, type Database } from './database';
import type { Project } from './project';

export interface StoredModel {
  hash: string;
  name: string;
  classes: string[];
  training: TrainingFacts | null;
  comparison: ModelComparison | null;
  createdAt: string;
  adoptedAt: string | null;
}

/** A project may come from anyone: what its database says must not lead outside its folder. */
export function modelPath(folder: string, hash: string): string {
  if (!/^[0-9a-f]{64}$/.test(hash)) throw new Problem('projectDamaged');
  return join(folder, 'models', `${hash}.onnx`);
}

/** Of the project's task, newest first. */
export function storedModels({ db, settings }: Project): StoredModel[] {
  return db
    .all<Pick<StoredModel, 'hash' | 'name' | 'createdAt' | 'adoptedAt'> & { facts: string; comparison: string | null }>(
      `SELECT hash, name, facts, comparison, created_at AS createdAt, adopted_at AS adoptedAt FROM models
       WHERE task = ? AND deleted_at IS NULL ORDER BY created_at DESC`,
      settings.task,
    )
    .map(({ facts, comparison, ...model }) => ({
      ...model,
      ...(JSON.parse(facts) as Pick<StoredModel, 'classes' | 'training'>),
      comparison: JSON.parse(comparison ?? 'null') as ModelComparison | null,
    }));
}

export const adoptedModel = (project: Project): StoredModel | undefined =>
  storedModels(project).find(({ adoptedAt }) => adoptedAt !== null);

/** A model that was removed comes back as it was. */
export function storeModel(
  { db, settings }: Project,
  { hash, name, classes, training }: Pick<StoredModel, 'hash' | 'name' | 'classes' | 'training'>,
  learned: { parentHash: string | null; photoIds: readonly string[] } = { parentHash: null, photoIds: [] },
): void {
  db.transaction(() => {
    db.run(
      `INSERT INTO models (hash, name, task, parent_hash, facts, created_at) VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET task = excluded.task, deleted_at = NULL`,
      hash,
      name,
      settings.task,
      learned.parentHash,
      JSON.stringify({ classes, training }),
      now(),
    );
    for (const id of learned.photoIds) db.run('INSERT OR IGNORE INTO model_photos VALUES (?, ?)', hash, id);
  });
}

export function storeComparison(db: Database, hash: string, comparison: ModelComparison): void {
  db.run('UPDATE models SET comparison = ? WHERE hash = ?', JSON.stringify(comparison), hash);
}

/** Any hash that is not stored, such as the shipped model's, goes back to the shipped model. */
export function adoptModel(db: Database, hash: string): void {
  db.run('UPDATE models SET adopted_at = CASE WHEN hash = ? THEN ? END', hash, now());
}

/** What it trained on is kept, as its predictions and its descendants remain. */
export function removeModel(db: Database, hash: string): void {
  db.run('UPDATE models SET deleted_at = ?, adopted_at = NULL WHERE hash = ?', now(), hash);
}
