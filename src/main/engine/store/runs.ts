import type { RunRow } from '#core/project';
import type { Database } from './database';
import { plantsTrainedOn } from './trained-plants';

/** Oldest first, and numbered so. */
export function runRows(db: Database): RunRow[] {
  return db
    .all<Omit<RunRow, 'number' | 'name' | 'isTrainedHere'> & { modelName: string; settings: string }>(
      `SELECT id, model_name AS modelName, model_hash AS modelHash, settings, created_at AS createdAt,
         (SELECT count(*) FROM predictions WHERE run_id = runs.id) AS photos, ifnull(shown, 0) AS shown
       FROM runs LEFT JOIN (SELECT run_id, count(*) AS shown FROM photos WHERE deleted_at IS NULL GROUP BY run_id) ON run_id = id
       WHERE deleted_at IS NULL ORDER BY runs.rowid`,
    )
    .map(({ modelName, settings, ...run }, index) => {
      const { skeleton, minScore } = JSON.parse(settings) as { skeleton?: string; minScore?: number };
      const options = [skeleton === 'paper' && '--skeleton paper', minScore !== undefined && `--min-score ${minScore}`];
      return {
        ...run,
        isTrainedHere: plantsTrainedOn(db, run.modelHash).size > 0,
        number: index + 1,
        name: [`${index + 1}.`, modelName, ...options].filter(Boolean).join(' '),
      };
    })
    .filter(({ photos }) => photos > 0);
}

export const runModels = (db: Database): { id: string; name: string; hash: string }[] =>
  db.all('SELECT id, model_name AS name, model_hash AS hash FROM runs');
