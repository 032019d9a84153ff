import type { Database } from './database';

const TRAINED_PHOTOS = `
  WITH RECURSIVE line (hash) AS (SELECT ? UNION SELECT parent_hash FROM models JOIN line USING (hash))
  SELECT photo_id FROM model_photos WHERE model_hash IN line`;

/** By this model or by any that it was trained from. */
export const photosTrainedOn = (db: Database, modelHash: string): { id: string; name: string }[] =>
  db.all(`SELECT id, name FROM photos WHERE id IN (${TRAINED_PHOTOS}) ORDER BY rowid`, modelHash);

/** The ids of the plants in those photos. No score on such a plant says how the model does on new ones. */
export function plantsTrainedOn(db: Database, modelHash: string): Set<string> {
  const sql = `SELECT plant_id AS id FROM specimens WHERE deleted_at IS NULL AND photo_id IN (${TRAINED_PHOTOS})`;
  return new Set(db.all<{ id: string }>(sql, modelHash).map(({ id }) => id));
}
