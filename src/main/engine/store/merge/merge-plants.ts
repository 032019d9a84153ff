import { group, rollup } from 'd3-array';
import type { Place } from '#core/conflicts';
import { PLACES } from '#core/sheets/parse-sheet';
import { Database, now } from '../database';
import { plantsNamed } from '../filing';
import { photoWithHash } from '../photos';
import { differ, placeOf, placer } from '../places';
import { joinedPlant, PLANNED, readingAt, storeReading } from '../plants';
import { readSettings } from '../settings';
import { Merger, type Row } from './merger';

type Plant = Row & { id: string; name: string; origin: string; is_pinned: number };
type Reading = Row & { id: string; plant_id: string; trait: string; repeat: number; value: number };

const SHOWN = 'FROM specimens JOIN photos ON photos.id = photo_id WHERE specimens.deleted_at IS NULL';

const hashesOf = (db: Database, plantId: string): string[] =>
  db
    .all<{ hash: string }>(`SELECT hash ${SHOWN} AND photos.deleted_at IS NULL AND plant_id = ?`, plantId)
    .map(({ hash }) => hash);

/** Our plant that surely is theirs: by its id, or as the namesake that one of its photos shows here. */
function samePlant({ ours, theirs }: Merger, { id, name }: Plant): string | undefined {
  const sql = `SELECT id FROM plants WHERE name = ? AND id IN (SELECT plant_id ${SHOWN} AND hash = ?)`;
  if (ours.one('SELECT 1 FROM plants WHERE id = ? AND (deleted_at IS NULL OR joined_to IS NOT NULL)', id))
    return joinedPlant(ours, id);
  return hashesOf(theirs, id)
    .flatMap((hash) => ours.all<{ id: string }>(sql, name, hash))
    .at(0)?.id;
}

/** Our one plant of that name at that site, if either of the two is in a plan. Cameras repeat their names, and plans do not. */
function namesakeOf(
  { ours }: Merger,
  { name, origin }: Plant,
  place: Place,
  unplanned: Map<string, { id: string }[]>,
): string | undefined {
  const atSite = (ids: string[]): string[] => ids.filter((id) => !differ(place, placeOf(ours, id), ['site', 'year']));
  const planned = atSite(plantsNamed(ours, PLANNED, name));
  const found =
    planned.length > 0 || origin !== PLANNED ? planned : atSite((unplanned.get(name) ?? []).map(({ id }) => id));
  return found.length === 1 ? found[0] : undefined;
}

function mergeReading(merger: Merger, plantId: string, reading: Reading): void {
  const { id, trait, repeat, value } = reading;
  // One that we have, or had and replaced, brings no news.
  if (merger.ours.one('SELECT 1 FROM ruler_readings WHERE id = ?', id)) return;
  const known = readingAt(merger.ours, { plantId, trait, repeat });
  const isHeld = merger.held.has(plantId);
  if (known && !isHeld)
    return merger.compare(plantId, { kind: 'reading', trait, repeat, value }, known.value !== value);
  storeReading(merger.ours, { plantId, trait, repeat, value: null });
  merger.copy('ruler_readings', { ...reading, plant_id: plantId });
  merger.counts.readings++;
}

function addPlant(merger: Merger, plant: Plant, isPinned: boolean, heldAt: string | null): void {
  merger.copy('plants', { ...plant, plot_id: null, variety_id: null, joined_to: null });
  merger.ours.run('UPDATE plants SET deleted_at = ?, is_pinned = ? WHERE id = ?', heldAt, Number(isPinned), plant.id);
}

export function mergePlants(merger: Merger): void {
  const { ours, theirs, ids, held, counts } = merger;
  const put = placer(ours);
  const readings = group(
    theirs.all<Reading>('SELECT * FROM ruler_readings WHERE deleted_at IS NULL'),
    (reading) => reading.plant_id,
  );
  const unplanned = group(
    ours.all<{ id: string; name: string }>(
      'SELECT id, name FROM plants WHERE origin <> ? AND deleted_at IS NULL',
      PLANNED,
    ),
    ({ name }) => name,
  );
  // All are paired first, so that two of theirs are never taken for each other.
  const plants = theirs.all<Plant>('SELECT * FROM plants WHERE deleted_at IS NULL ORDER BY rowid').map((plant) => {
    const [place, same] = [placeOf(theirs, plant.id), samePlant(merger, plant)];
    return { plant, place, same, namesake: same ? undefined : namesakeOf(merger, plant, place, unplanned) };
  });
  const claims = rollup(
    plants,
    ({ length }) => length,
    ({ same, namesake }) => same ?? namesake,
  );
  const isGroupedAlike = (readSettings(ours).namePattern ?? '') === (readSettings(theirs).namePattern ?? '');
  // Their plan must not gather plants of ours that have readings of their own.
  ours.run(
    'UPDATE plants SET is_pinned = 1 WHERE origin <> ? AND id IN (SELECT plant_id FROM ruler_readings WHERE deleted_at IS NULL)',
    PLANNED,
  );

  for (const { plant, place, same, namesake: candidate } of plants) {
    const namesake = claims.get(candidate) === 1 ? candidate : undefined;
    const isHeld = namesake !== undefined && differ(place, placeOf(ours, namesake), PLACES);
    const known = isHeld ? undefined : (same ?? namesake);
    const isKnownOf = plant.origin === PLANNED || readings.has(plant.id) || Object.values(place).some(Boolean);
    // A file's name alone says nothing against the plant that we have given the same photo to.
    if (!known && !isKnownOf && hashesOf(theirs, plant.id).every((hash) => photoWithHash(ours, hash))) continue;
    const id = known ?? plant.id;
    ids.set(plant.id, id);
    if (!known) addPlant(merger, plant, isKnownOf || !isGroupedAlike || plant.is_pinned === 1, isHeld ? now() : null);
    else if (plant.origin === PLANNED) ours.run('UPDATE plants SET origin = ? WHERE id = ?', PLANNED, id);
    if (isHeld) {
      held.add(id);
      merger.compare(namesake, { kind: 'namesake', place, plantId: id }, true);
    } else if (!known) counts.plants++;

    const ourPlace = known ? placeOf(ours, id) : place;
    const differs = differ(place, ourPlace, PLACES);
    if (known) merger.compare(id, { kind: 'place', place }, differs);
    if (!differs)
      put(id, { ...place, ...Object.fromEntries(Object.entries(ourPlace).filter(([, text]) => text !== '')) });
    for (const reading of readings.get(plant.id) ?? []) mergeReading(merger, id, reading);
  }
}
