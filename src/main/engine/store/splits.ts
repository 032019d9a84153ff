import { randomUUID } from 'node:crypto';
import { group } from 'd3-array';
import { assignParts, planKey, planSchema, type Member, type SplitName, type SplitPlan } from '#core/dataset/split';
import type { Size } from '#core/photo-result';
import type { StoredFile } from '../files/project-layout';
import { now, type Database } from './database';
import { readSettings } from './settings';

export interface DatasetPhoto extends StoredFile, Size {
  id: string;
  name: string;
  plantId: string;
  plant: string;
  plotId: string | null;
  variety: string | null;
  status: 'accepted' | 'unreviewed' | 'unlabelled' | 'excluded';
}

/** Those of the project's task. Deleted photos come too, as excluded ones: what was held out stays so. */
export function datasetPhotos(db: Database): DatasetPhoto[] {
  return db.all(
    `SELECT photos.id, photos.name, hash, format, width, height, plant_id AS plantId, plants.name AS plant, plot_id AS plotId,
       varieties.name AS variety,
       CASE WHEN excluded_for IS NOT NULL OR photos.deleted_at IS NOT NULL THEN 'excluded' WHEN accepted THEN 'accepted'
         WHEN accepted IS NOT NULL OR run_id IS NOT NULL THEN 'unreviewed' ELSE 'unlabelled' END AS status
     FROM photos JOIN specimens ON specimens.photo_id = photos.id AND position = 0 AND specimens.deleted_at IS NULL
     JOIN plants ON plants.id = plant_id LEFT JOIN varieties ON varieties.id = variety_id
     LEFT JOIN annotations INDEXED BY annotations_by_photo ON annotations.photo_id = photos.id AND annotations.deleted_at IS NULL
     WHERE task = ? AND (photos.deleted_at IS NULL OR photos.id IN (SELECT photo_id FROM split_parts)) ORDER BY photos.rowid`,
    readSettings(db).task,
  );
}

/** The project's own comes first. */
function storedSplits(db: Database): { id: string; plan: SplitPlan }[] {
  return db
    .all<{ id: string; plan: string }>('SELECT id, plan FROM splits WHERE deleted_at IS NULL ORDER BY turn DESC')
    .map(({ id, plan }) => ({ id, plan: planSchema.parse(JSON.parse(plan)) }));
}

export const storedPlan = (db: Database): SplitPlan | undefined => storedSplits(db).at(0)?.plan;

/** Each placed photo's part in the project's split. */
export function storedParts(db: Database): Map<string, SplitName> {
  const sql = 'SELECT photo_id AS id, part FROM split_parts WHERE split_id = ?';
  const rows = db.all<{ id: string; part: SplitName }>(sql, storedSplits(db).at(0)?.id ?? null);
  return new Map(rows.map(({ id, part }) => [id, part]));
}

export function nearDuplicateIds(db: Database): Set<string> {
  const sql = 'SELECT photo_id AS id FROM near_duplicates UNION SELECT other_id FROM near_duplicates';
  return new Set(db.all<{ id: string }>(sql).map(({ id }) => id));
}

function chooseSplit(db: Database, plan: SplitPlan): string {
  const id = storedSplits(db).find((split) => planKey(split.plan) === planKey(plan))?.id ?? randomUUID();
  db.run(
    `INSERT INTO splits VALUES (?, ?, (SELECT ifnull(max(turn), 0) + 1 FROM splits), ?, NULL)
     ON CONFLICT DO UPDATE SET (plan, turn) = (excluded.plan, excluded.turn)`,
    id,
    JSON.stringify(plan),
    now(),
  );
  return id;
}

/** For each photo, its near-duplicates and the further plants that it shows. */
function storedTies(db: Database): Map<string, { id: string; tie: string }[]> {
  const ties = db.all<{ id: string; tie: string }>(
    `SELECT photo_id AS id, other_id AS tie FROM near_duplicates
     UNION ALL SELECT photo_id, plant_id FROM specimens WHERE position > 0 AND deleted_at IS NULL`,
  );
  return group(ties, ({ id }) => id);
}

/** Roboflow names each augmented copy of a photo `name_jpg.rf.<hash>`. */
const originalOf = (name: string): string | undefined => /[^/]+_[a-z]+\.rf\./i.exec(name)?.[0];

/** Makes the plan the project's, places the wanted photos that have no part yet, and gives every placed photo's part. */
export function updateSplit(
  db: Database,
  plan: SplitPlan,
  isWanted: (photo: DatasetPhoto) => boolean,
): Map<string, SplitName> {
  return db.transaction(() => {
    const splitId = chooseSplit(db, plan);
    const parts = storedParts(db);
    const ties = storedTies(db);
    const members = datasetPhotos(db).map((photo): Member & { id: string } => {
      const { id, name, hash, plantId, plotId, variety } = photo;
      const wider = { plant: null, plot: plotId, variety: variety && `variety ${variety}` }[plan.groupBy];
      const stored = (ties.get(id) ?? []).map(({ tie }) => tie);
      return {
        id,
        hash,
        ties: [id, plantId, wider, originalOf(name), ...stored].filter((tie) => typeof tie === 'string'),
        // Whole varieties are dealt as one lot.
        variety: plan.groupBy === 'variety' ? null : variety,
        part: parts.get(id),
        isWanted: isWanted(photo),
      };
    });
    const assigned = assignParts(members, plan);
    for (const member of members) {
      const part = assigned.get(member);
      if (!part || part === member.part || !(member.isWanted || member.part)) continue;
      parts.set(member.id, part);
      db.run('INSERT OR REPLACE INTO split_parts VALUES (?, ?, ?)', splitId, member.id, part);
    }
    return parts;
  });
}

export const storedPrints = (db: Database): { id: string; print: Buffer }[] =>
  db.all('SELECT photo_id AS id, print FROM fingerprints');
export const printedPhotos = (db: Database): Set<string> =>
  new Set(db.all<{ id: string }>('SELECT photo_id AS id FROM fingerprints').map(({ id }) => id));

export function storePrint(db: Database, id: string, print: Buffer, nearDuplicates: readonly { id: string }[]): void {
  for (const other of nearDuplicates) db.run('INSERT OR IGNORE INTO near_duplicates VALUES (?, ?)', id, other.id);
  db.run('INSERT OR IGNORE INTO fingerprints VALUES (?, ?)', id, print);
}
