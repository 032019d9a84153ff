import { randomUUID } from 'node:crypto';
import { basename, dirname } from 'node:path';
import { Problem } from '../../../core/problem';
import { tidy } from '../../../core/sheets/columns';
import { matchPlant } from '../../../core/sheets/match-plant';
import type { SheetPlant } from '../../../core/sheets/parse-sheet';
import { stemOf } from '../photos/find-files';
import { now, type Database } from './database';
import { PLANNED, storeReading } from './plants';
import type { Project } from './project';

export interface PlanChanges {
  plants: number;
  readings: number;
  replaced: number;
}

interface Planned {
  id: string;
  environmentId: string | null;
  block: string | null;
  variety: string | null;
}

const plannedAs = (db: Database, name: string): Planned[] =>
  db.all(
    `SELECT plants.id, environment_id AS environmentId, blocks.name AS block, varieties.name AS variety FROM plants
     LEFT JOIN varieties ON varieties.id = variety_id LEFT JOIN plots ON plots.id = plot_id LEFT JOIN blocks ON blocks.id = block_id
     WHERE origin = ? AND plants.name = ? AND plants.deleted_at IS NULL`,
    PLANNED,
    name,
  );

/** The planned plant that a photo's path names. An id that two sites share names neither. */
export function plannedPlantFor(db: Database, path: string): string | undefined {
  const matches = matchPlant(stemOf(path), basename(dirname(path)), (name) => {
    const plants = plannedAs(db, name);
    return plants.length > 0 ? plants : undefined;
  });
  return matches?.length === 1 ? matches[0].id : undefined;
}

/** Photos that came before the plan move to its plants. The plants that their names had made go. */
function adoptPhotos(db: Database): void {
  const specimens = db.all<{ id: string; plantId: string; path: string }>(
    'SELECT specimens.id, plant_id AS plantId, source_path AS path FROM specimens JOIN photos ON photos.id = photo_id JOIN plants ON plants.id = plant_id WHERE origin <> ?',
    PLANNED,
  );
  for (const { id, plantId, path } of specimens) {
    const planned = plannedPlantFor(db, path);
    if (!planned) continue;
    db.run('UPDATE specimens SET plant_id = ? WHERE id = ?', planned, id);
    // What was typed for the photo's own plant goes along, as further repeats.
    const typed = db.all<{ id: string }>(
      'SELECT id FROM ruler_readings WHERE plant_id = ? AND deleted_at IS NULL ORDER BY repeat',
      plantId,
    );
    for (const reading of typed) {
      db.run(
        `UPDATE ruler_readings AS moved SET plant_id = @planned, repeat = 1 + (SELECT ifnull(max(repeat), 0) FROM ruler_readings
           WHERE plant_id = @planned AND trait = moved.trait AND deleted_at IS NULL) WHERE id = @id`,
        { planned, id: reading.id },
      );
    }
    db.run('UPDATE plants SET deleted_at = ? WHERE id = ?', now(), plantId);
  }
}

/** Finds or makes rows of one table by their other columns. */
function finder(db: Database, table: string, ...columns: string[]): (...values: (string | number | null)[]) => string {
  const rows = db.all<{ id: string; key: string }>(
    `SELECT id, json_array(${columns.join()}) AS key FROM ${table} WHERE deleted_at IS NULL`,
  );
  const ids = new Map(rows.map(({ id, key }) => [JSON.stringify(JSON.parse(key)), id]));
  return (...values) => {
    const key = JSON.stringify(values);
    const id = ids.get(key) ?? randomUUID();
    if (!ids.has(key))
      db.run(
        `INSERT INTO ${table} (id, ${columns.join()}) VALUES (?, ${columns.map(() => '?').join()})`,
        id,
        ...values,
      );
    ids.set(key, id);
    return id;
  };
}

/** A plan may correct a plant's block or variety. With other readings too, it is more likely another plant with the same id. */
const contradicts = (plant: SheetPlant, known: Planned): boolean =>
  (['block', 'variety'] as const).some((fact) => plant[fact] && known[fact] && plant[fact] !== known[fact]);

/** Stores all of the plants or none. A plant is known by its name and its site and year, so storing it again changes nothing. */
export function storePlan(project: Project, plants: readonly SheetPlant[]): PlanChanges {
  const { db } = project;
  return db.transaction(() => {
    const changes = { plants: 0, readings: 0, replaced: 0 };
    const [environmentOf, blockOf] = [
      finder(db, 'environments', 'site', 'year'),
      finder(db, 'blocks', 'environment_id', 'name'),
    ];
    const [plotOf, varietyOf] = [finder(db, 'plots', 'block_id', 'name'), finder(db, 'varieties', 'name')];
    for (const plant of plants) {
      const { name, site, year, block, plot, variety } = plant;
      // A season such as 2026/27 is kept in the site's name.
      const environment = (): string =>
        /^\d*$/.test(year) ? environmentOf(site, year ? Number(year) : null) : environmentOf(`${site} ${year}`, null);
      const matches = plannedAs(db, name).filter(
        ({ environmentId }) => !(site || year) || environmentId === null || environmentId === environment(),
      );
      if (matches.length > 1) throw new Problem('sheetPlantAmbiguous', { name });
      const id = matches.at(0)?.id ?? randomUUID();
      if (matches.length === 0) {
        db.run('INSERT INTO plants (id, name, origin) VALUES (?, ?, ?)', id, name, PLANNED);
        changes.plants++;
      }
      // With no plot column, a plot is one variety in one block. A sheet of readings leaves the plan's places as they are.
      const hasPlace = Boolean(matches.at(0)?.environmentId);
      const places = hasPlace ? Boolean(block) && Boolean(plot || variety) : Boolean(site || year || block || plot);
      const plotId = places
        ? plotOf(blockOf(hasPlace ? (matches[0].environmentId ?? '') : environment(), block), plot || variety)
        : null;
      db.run(
        'UPDATE plants SET plot_id = ifnull(?, plot_id), variety_id = ifnull(?, variety_id) WHERE id = ?',
        plotId,
        variety ? varietyOf(variety) : null,
        id,
      );
      for (const reading of plant.readings) {
        const change = storeReading(db, { ...reading, plantId: id });
        if (change === 'replaced' && contradicts(plant, matches[0])) throw new Problem('sheetPlantElsewhere', { name });
        if (change !== 'same') changes[change === 'new' ? 'readings' : 'replaced']++;
      }
    }
    project.change({
      checks: [
        ...new Set([
          ...project.settings.checks,
          ...plants.filter(({ isCheck }) => isCheck).map(({ variety }) => variety),
        ]),
      ],
    });
    adoptPhotos(db);
    return changes;
  });
}

/** Gives misfiled photos to the plant of that name, which is planned from then on. A plant that is left with nothing goes. */
export function movePhotos(project: Project, photoIds: readonly string[], plant: string): void {
  const { db } = project;
  const name = tidy(plant);
  db.transaction(() => {
    storePlan(project, [{ name, site: '', year: '', block: '', plot: '', variety: '', isCheck: false, readings: [] }]);
    const [{ id }] = plannedAs(db, name);
    for (const photoId of photoIds)
      db.run('UPDATE specimens SET plant_id = ? WHERE photo_id = ? AND position = 0', id, photoId);
    db.run(
      `UPDATE plants SET deleted_at = ? WHERE origin <> ? AND deleted_at IS NULL AND id NOT IN (SELECT plant_id FROM specimens)
       AND id NOT IN (SELECT plant_id FROM ruler_readings WHERE deleted_at IS NULL)`,
      now(),
      PLANNED,
    );
  });
}
