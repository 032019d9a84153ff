// Which plant a photo is of.
import { randomUUID } from 'node:crypto';
import { basename, dirname } from 'node:path';
import { group } from 'd3-array';
import { Problem } from '#core/problem';
import { tidy } from '#core/sheets/columns';
import { looseId, matchPlant, possibleIds } from '#core/sheets/match-plant';
import { BY_CODE, namePattern, plantNameOf, type NamedParts } from '#core/sheets/name-pattern';
import { PLACES } from '#core/sheets/parse-sheet';
import type { Lanes } from '#core/tasks/tray';
import { baseName } from '../files/find-files';
import { now, type Database } from './database';
import { differ, placeOf, placer } from './places';
import { photosOf, PLANNED } from './plants';
import { readSettings, storeSettings } from './settings';

/** The origin of plants that only a code names. Unlike a file name, a code means the same in every folder. */
const CODED = 'code';

export const plantsNamed = (db: Database, origin: string, name: string): string[] =>
  db
    .all<{ id: string }>('SELECT id FROM plants WHERE origin = ? AND name = ? AND deleted_at IS NULL', origin, name)
    .map(({ id }) => id);

function newPlant(db: Database, origin: string, name: string): string {
  const id = randomUUID();
  db.run('INSERT INTO plants (id, name, origin) VALUES (?, ?, ?)', id, name, origin);
  return id;
}

/** The paths of some photos, by their file names. */
export type Namesakes = ReadonlyMap<string, readonly string[]>;

/** A name that more folders have, such as `1.jpg` in a folder for each plant, is no id. */
const MOST_NAMESAKES = 50;
export const namesakesAmong = (paths: readonly string[]): Namesakes =>
  new Map([...group(paths, baseName)].filter(([, { length }]) => length <= MOST_NAMESAKES));

/** An id that two sites share names neither. Nor does a file name that two folders have, as they may be two years'. */
function plannedPlant(db: Database, path: string, clues: readonly string[], batch?: Namesakes): string | undefined {
  const find = (name: string): string[] | undefined => {
    const ids = plantsNamed(db, PLANNED, name);
    return ids.length > 0 ? ids : undefined;
  };
  const only = (ids?: string[]): string | undefined => (ids?.length === 1 ? ids[0] : undefined);
  const told = clues.map(find).find(Boolean);
  if (told) return only(told);
  const byName = (each: string): string | undefined => only(matchPlant(baseName(each), basename(dirname(each)), find));
  const id = byName(path);
  if (!id) return undefined;
  const joined = db.all<{ path: string }>(
    `SELECT source_path AS path FROM specimens JOIN photos ON photos.id = photo_id
     WHERE plant_id = ? AND coalesce(specimens.deleted_at, photos.deleted_at, excluded_for) IS NULL`,
    id,
  );
  const isRival = (other: string): boolean =>
    dirname(other) !== dirname(path) && baseName(other) === baseName(path) && byName(other) === id;
  return [...joined.map((row) => row.path), ...(batch?.get(baseName(path)) ?? [])].some(isRival) ? undefined : id;
}

const MOST_SUGGESTED = 3;

/** The names of the planned plants that a stray may be of. */
export function suggestedFor(db: Database, path: string): string[] {
  const planned = db.remembered('loose ids', () => {
    const sql = 'SELECT name FROM plants WHERE origin = ? AND deleted_at IS NULL GROUP BY name HAVING count(*) = 1';
    return group(
      db.all<{ name: string }>(sql, PLANNED).map(({ name }) => name),
      looseId,
    );
  });
  const names = possibleIds(baseName(path), basename(dirname(path))).flatMap((id) => planned.get(id) ?? []);
  return [...new Set(names)].slice(0, MOST_SUGGESTED);
}

/** A plant is a name in a folder. A new picture under a path already imported is a wiped card, and so a new plant. */
function plantInFolder(db: Database, photoId: string, path: string, name: string): string {
  const known = db.one<{ id: string }>(
    `SELECT id FROM plants WHERE origin = ? AND name = ? AND deleted_at IS NULL AND NOT EXISTS
       (SELECT 1 FROM specimens JOIN photos ON photos.id = photo_id WHERE plant_id = plants.id AND source_path = ? AND photo_id <> ?)`,
    dirname(path),
    name,
    path,
    photoId,
  );
  return known?.id ?? newPlant(db, dirname(path), name);
}

/** Gives a function that finds or makes a photo's plant: one of the plan by its code or name, or else one by the project's pattern. */
export function filer(
  db: Database,
  batch?: Namesakes,
): (photoId: string, path: string, codes?: readonly string[]) => string {
  const pattern = readSettings(db).namePattern;
  const read = pattern && pattern !== BY_CODE ? namePattern(pattern) : (): NamedParts | undefined => undefined;
  const place = placer(db);
  return (photoId, path, codes = []) => {
    const parts = read(path);
    const planned = plannedPlant(
      db,
      path,
      [...codes, ...(parts ? [plantNameOf(parts), parts.plant ?? ''] : [])],
      batch,
    );
    if (planned) return planned;
    if (pattern === BY_CODE && codes.length > 0)
      return plantsNamed(db, CODED, codes[0]).at(0) ?? newPlant(db, CODED, codes[0]);
    // A pattern with no {plant} places each photo's own plant.
    const name = parts?.plant === undefined ? baseName(path) : plantNameOf(parts);
    const id = plantInFolder(db, photoId, path, name);
    if (parts) place(id, { site: '', year: '', block: '', plot: '', variety: '', ...parts });
    return id;
  };
}

/** A plant that only a photo's name had made goes with its last photo. What was typed for it goes along, as further repeats. */
function retire(db: Database, plantId: string, heir: string): void {
  const isEmpty =
    'origin <> ? AND id NOT IN (SELECT plant_id FROM specimens WHERE plant_id = plants.id AND deleted_at IS NULL)';
  if (!db.one(`SELECT 1 FROM plants WHERE id = ? AND ${isEmpty}`, plantId, PLANNED)) return;
  const typed = 'SELECT id FROM ruler_readings WHERE plant_id = ? AND deleted_at IS NULL ORDER BY repeat';
  for (const { id } of db.all<{ id: string }>(typed, plantId))
    db.run(
      `UPDATE ruler_readings AS moved SET plant_id = @heir, repeat = 1 + (SELECT ifnull(max(repeat), 0) FROM ruler_readings
         WHERE plant_id = @heir AND trait = moved.trait AND deleted_at IS NULL) WHERE id = @id`,
      { heir, id },
    );
  db.run('UPDATE plants SET deleted_at = ? WHERE id = ?', now(), plantId);
}

const UNPLANNED = `FROM specimens JOIN photos ON photos.id = photo_id JOIN plants ON plants.id = plant_id
  WHERE origin <> '${PLANNED}' AND position = 0 AND photos.deleted_at IS NULL`;

export const unplannedPhotos = (
  db: Database,
): { photoId: string; name: string; path: string; codes: string | null; plantId: string; pinnedTo: string | null }[] =>
  db.all(
    `SELECT photo_id AS photoId, photos.name, source_path AS path, codes, plant_id AS plantId, iif(is_pinned, plants.name, NULL) AS pinnedTo
    ${UNPLANNED} ORDER BY photos.rowid`,
  );

/** A pinned plant joins only the planned one of its very name, and only if no other fact or plant speaks against that. */
function plannedNamesake(db: Database, plantId: string, name: string): string | undefined {
  const [id, ...others] = plantsNamed(db, PLANNED, name);
  if (!id || others.length > 0 || differ(placeOf(db, plantId), placeOf(db, id), PLACES)) return undefined;
  const isTaken =
    photosOf(db, id).length > 0 ||
    db.one('SELECT 1 FROM plants WHERE is_pinned AND name = ? AND id <> ? AND deleted_at IS NULL', name, plantId);
  return isTaken ? undefined : id;
}

/** Files again the photos that no plan or person has placed, and gives those that moved. */
export function refile(db: Database): string[] {
  return db.transaction(() => {
    const photos = unplannedPhotos(db);
    const file = filer(db, namesakesAmong(photos.map(({ path }) => path)));
    const moves = photos.flatMap(({ photoId, path, codes, plantId, pinnedTo }) => {
      const heir =
        pinnedTo === null
          ? file(photoId, path, JSON.parse(codes ?? '[]') as string[])
          : (plannedNamesake(db, plantId, pinnedTo) ?? plantId);
      if (heir === plantId) return [];
      db.run('UPDATE specimens SET plant_id = ? WHERE photo_id = ? AND position = 0', heir, photoId);
      return { photoId, plantId, heir };
    });
    for (const [plantId, [{ heir }]] of group(moves, (move) => move.plantId)) retire(db, plantId, heir);
    return moves.map(({ photoId }) => photoId);
  });
}

/** Empty goes back to one plant for each file name. */
export function usePattern(db: Database, pattern: string): void {
  db.transaction(() => {
    storeSettings(db, { namePattern: pattern });
    if (pattern) db.run('UPDATE plants SET is_pinned = 0');
    refile(db);
  });
}

/** A code is slow to look for, so only where it could place a photo that its name does not. */
export function photosNeedingCodes(db: Database): string[] {
  const isOfUse =
    readSettings(db).namePattern === BY_CODE ||
    db.one('SELECT 1 FROM plants WHERE origin = ? AND deleted_at IS NULL', PLANNED);
  return isOfUse ? db.all<{ id: string }>(`SELECT photos.id ${UNPLANNED} AND codes IS NULL`).map(({ id }) => id) : [];
}

/** Several plants are those in each photo, in their row's order, or the lines in a tray's lanes. */
export function givePhotos(
  db: Database,
  photoIds: readonly string[],
  plantIds: readonly string[],
  lanes: Lanes | null = null,
): void {
  for (const photoId of photoIds) {
    db.run('UPDATE photos SET lanes = ? WHERE id = ?', lanes, photoId);
    const mark = 'UPDATE specimens SET deleted_at = ? WHERE photo_id = ? AND position > 0 AND deleted_at IS NULL';
    db.run(mark, now(), photoId);
    db.run('UPDATE specimens SET plant_id = ? WHERE photo_id = ? AND position = 0', plantIds[0], photoId);
    for (const [position, plantId] of plantIds.entries())
      if (position > 0)
        db.run('INSERT INTO specimens VALUES (?, ?, ?, ?, NULL)', randomUUID(), photoId, position, plantId);
  }
  // A misfiled photo's plant keeps its readings: they were not of this photo's plant.
  db.run(
    `UPDATE plants SET deleted_at = ? WHERE origin <> ? AND NOT is_pinned AND deleted_at IS NULL AND id NOT IN (SELECT plant_id FROM specimens)
     AND id NOT IN (SELECT plant_id FROM ruler_readings WHERE deleted_at IS NULL)`,
    now(),
    PLANNED,
  );
}

/** Gives photos to the plants of these names, which are planned from then on. */
export function movePhotos(db: Database, photoIds: readonly string[], names: readonly string[], lanes?: Lanes): void {
  db.transaction(() => {
    const plantIds = names.map(tidy).map((name) => {
      const matches = plantsNamed(db, PLANNED, name);
      if (matches.length > 1) throw new Problem('sheetPlantAmbiguous', { name });
      return matches.at(0) ?? newPlant(db, PLANNED, name);
    });
    givePhotos(db, photoIds, plantIds, lanes);
    refile(db);
  });
}

export const storeCodes = (db: Database, photoId: string, codes: readonly string[]): void =>
  db.run('UPDATE photos SET codes = ? WHERE id = ?', JSON.stringify(codes), photoId);
