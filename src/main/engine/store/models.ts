import type { ModelComparison, TrainingFacts } from '#core/model/catalogue';
import type { TaskName } from '#core/tasks/task';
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

/** Newest first. */
export function storedModels({ db, settings }: Project, task = settings.task): StoredModel[] {
  return db
    .all<Pick<StoredModel, 'hash' | 'name' | 'createdAt' | 'adoptedAt'> & { facts: string; comparison: string | null }>(
      `SELECT hash, name, facts, comparison, created_at AS createdAt, adopted_at AS adoptedAt FROM models
       WHERE task = ? AND deleted_at IS NULL ORDER BY created_at DESC`,
      task,
    )
    .map(({ facts, comparison, ...model }) => ({
      ...model,
      ...(JSON.parse(facts) as Pick<StoredModel, 'classes' | 'training'>),
      comparison: JSON.parse(comparison ?? 'null') as ModelComparison | null,
    }));
}

export const adoptedModel = (project: Project, task?: TaskName): StoredModel | undefined =>
  storedModels(project, task).find(({ adoptedAt }) => adoptedAt !== null);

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
export function adoptModel({ db, settings }: Project, hash: string): void {
  db.run('UPDATE models SET adopted_at = CASE WHEN hash = ? THEN ? END WHERE task = ?', hash, now(), settings.task);
}

/** What it trained on is kept, as its predictions and its descendants remain. */
export function removeModel(db: Database, hash: string): void {
  db.run('UPDATE models SET deleted_at = ?, adopted_at = NULL WHERE hash = ?', now(), hash);
}

export const modelFiles = (db: Database): { name: string; hash: string }[] =>
  db.all('SELECT name, hash FROM models WHERE deleted_at IS NULL');
