import { randomUUID } from 'node:crypto';
import { group } from 'd3-array';
import type { TrialPlant } from '#core/reports/trial';
import type { PlantRow, Reading } from '#core/sheets/ruler';
import { plantOfRow } from '#core/traits/bench-order';
import { now, type Database } from './database';

/** The origin of plants that come from a plan or a sheet, not from a photo's name. */
export const PLANNED = 'plan';

export const readingsByPlant = (db: Database): ReturnType<typeof allReadings> =>
  db.remembered('readings', () => allReadings(db));

function allReadings(db: Database): Map<string, { trait: string; repeat: number; value: number }[]> {
  const rows = db.all<{ id: string; readings: string }>(
    `SELECT plant_id AS id, json_group_array(json_array(trait, repeat, value)) AS readings FROM ruler_readings
     WHERE deleted_at IS NULL GROUP BY plant_id`,
  );
  const parsed = (readings: string) =>
    (JSON.parse(readings) as [string, number, number][]).map(([trait, repeat, value]) => ({ trait, repeat, value }));
  return new Map(rows.map(({ id, readings }) => [id, parsed(readings)]));
}

export const photosOf = (db: Database, plantId: string): string[] =>
  db
    .all<{ id: string }>('SELECT photo_id AS id FROM specimens WHERE plant_id = ? AND deleted_at IS NULL', plantId)
    .map(({ id }) => id);

/** Every repeat, by trait. */
export function readingsOf(db: Database, plantId: string): Record<string, number[]> {
  const sql = 'SELECT trait, value FROM ruler_readings WHERE plant_id = ? AND deleted_at IS NULL ORDER BY repeat';
  const byTrait = group(db.all<{ trait: string; value: number }>(sql, plantId), ({ trait }) => trait);
  return Object.fromEntries([...byTrait].map(([trait, repeats]) => [trait, repeats.map(({ value }) => value)]));
}

export function plantRows(db: Database): PlantRow[] {
  const readings = readingsByPlant(db);
  const plants = db.all<Pick<PlantRow, 'id' | 'name' | 'variety' | 'photos'> & { origin: string; place: string }>(
    `SELECT plants.id, plants.name, origin, varieties.name AS variety, json_array(site, year, blocks.name, nullif(plots.name, varieties.name)) AS place,
       (SELECT count(DISTINCT photo_id) FROM specimens JOIN photos ON photos.id = photo_id
         WHERE plant_id = plants.id AND specimens.deleted_at IS NULL AND photos.deleted_at IS NULL) AS photos
     FROM plants LEFT JOIN varieties ON varieties.id = variety_id LEFT JOIN plots ON plots.id = plot_id
     LEFT JOIN blocks ON blocks.id = block_id LEFT JOIN environments ON environments.id = environment_id
     WHERE plants.deleted_at IS NULL ORDER BY plants.rowid`,
  );
  // A plant that only a deleted photo's name had made is hidden with it.
  const isShown = ({ id, origin, photos }: (typeof plants)[number]): boolean =>
    origin === PLANNED || photos > 0 || readings.has(id);
  return plants.filter(isShown).map(({ origin, place, ...plant }) => ({
    ...plant,
    isPlanned: origin === PLANNED,
    place: (JSON.parse(place) as (string | number | null)[]).filter(Boolean).map(String),
    readings: readings.get(plant.id) ?? [],
  }));
}

export const readingAt = (
  db: Database,
  { plantId, trait, repeat }: Omit<Reading, 'value'>,
): { id: string; value: number } | undefined =>
  db.one(
    'SELECT id, value FROM ruler_readings WHERE plant_id = ? AND trait = ? AND repeat = ? AND deleted_at IS NULL',
    plantId,
    trait,
    repeat,
  );

/** The reading that it replaces is kept, marked as deleted. Says what happened. */
export function storeReading(db: Database, reading: Reading): 'same' | 'new' | 'replaced' {
  const { plantId, trait, repeat, value } = reading;
  const old = readingAt(db, reading);
  if ((old?.value ?? null) === value) return 'same';
  if (old) db.run('UPDATE ruler_readings SET deleted_at = ? WHERE id = ?', now(), old.id);
  if (value !== null)
    db.run('INSERT INTO ruler_readings VALUES (?, ?, ?, ?, ?, NULL)', randomUUID(), plantId, trait, repeat, value);
  return old ? 'replaced' : 'new';
}

/** With the ids of their plot, block and environment, or empty ones. */
export const placedPlants = (
  db: Database,
): (Pick<TrialPlant, 'name' | 'variety' | 'plot' | 'block' | 'environment'> & { id: string })[] =>
  db.all(
    `SELECT plants.id, plants.name, varieties.name AS variety, ifnull(plot_id, '') AS plot, ifnull(block_id, '') AS block, ifnull(environment_id, '') AS environment
     FROM plants LEFT JOIN varieties ON varieties.id = variety_id LEFT JOIN plots ON plots.id = plot_id LEFT JOIN blocks ON blocks.id = block_id
     WHERE plants.deleted_at IS NULL ORDER BY plants.rowid`,
  );

export const plotRows = (
  db: Database,
): { id: string; site: string; year: number | null; block: string; plot: string }[] =>
  db.all(
    `SELECT plots.id, site, year, blocks.name AS block, plots.name AS plot
     FROM plots JOIN blocks ON blocks.id = block_id JOIN environments ON environments.id = environment_id`,
  );

export const plantName = (db: Database, id: string): string | undefined =>
  db.one<{ name: string }>('SELECT name FROM plants WHERE id = ?', id)?.name;

/** The excluded ones come last. */
export const photosOfPlantsNamed = (db: Database, name: string): string[] =>
  db
    .all<{ id: string }>(
      `SELECT photos.id FROM plants JOIN specimens ON plant_id = plants.id JOIN photos ON photos.id = photo_id
       WHERE plants.name IN (?, ?) AND coalesce(plants.deleted_at, specimens.deleted_at, photos.deleted_at) IS NULL
       ORDER BY excluded_for IS NOT NULL, photos.rowid`,
      name,
      plantOfRow(name),
    )
    .map(({ id }) => id);

/** Of another project's plant, the one of ours that a person took it for. Any other is itself. */
export const joinedPlant = (db: Database, id: string): string =>
  db.one<{ id: string | null }>('SELECT joined_to AS id FROM plants WHERE id = ?', id)?.id ?? id;
