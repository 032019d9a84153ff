import { group } from 'd3-array';
import { PLACES } from '#core/sheets/parse-sheet';
import { plantsNamed } from '../filing';
import { differ, placeOf, placer } from '../places';
import { PLANNED, readingAt } from '../plants';
import type { Merger, Row } from './merger';

type Plant = Row & { id: string; name: string; origin: string };

/** The same plant in our project: by its id, by its name in the plan, or as the namesake that one of its photos shows here. */
function counterpart({ ours, theirs }: Merger, { id, name, origin }: Plant): string | undefined {
  if (ours.one('SELECT 1 FROM plants WHERE id = ? AND deleted_at IS NULL', id)) return id;
  const place = placeOf(theirs, id);
  const planned = plantsNamed(ours, PLANNED, name).filter(
    (each) => !differ(place, placeOf(ours, each), ['site', 'year']),
  );
  if (planned.length === 1) return planned[0];
  if (origin === PLANNED) return undefined;
  const shown =
    'FROM specimens JOIN photos ON photos.id = photo_id WHERE specimens.deleted_at IS NULL AND position = 0';
  return theirs
    .all<{ hash: string }>(`SELECT hash ${shown} AND plant_id = ?`, id)
    .flatMap(({ hash }) => ours.all<{ id: string }>(`SELECT plant_id AS id ${shown} AND hash = ?`, hash))
    .at(0)?.id;
}

type Reading = Row & { id: string; plant_id: string; trait: string; repeat: number; value: number };

function mergeReading(merger: Merger, plantId: string, reading: Reading): void {
  const { id, trait, repeat, value } = reading;
  // One that we have, or had and replaced, brings no news.
  if (merger.ours.one('SELECT 1 FROM ruler_readings WHERE id = ?', id)) return;
  const known = readingAt(merger.ours, { plantId, trait, repeat });
  if (known && known.value !== value) merger.conflict(plantId, { kind: 'reading', trait, repeat, value });
  if (known) return;
  merger.copy('ruler_readings', { ...reading, plant_id: plantId });
  merger.counts.readings++;
}

export function mergePlants(merger: Merger): void {
  const { ours, theirs, ids, counts } = merger;
  const put = placer(ours);
  const readings = group(
    theirs.all<Reading>('SELECT * FROM ruler_readings WHERE deleted_at IS NULL'),
    (reading) => reading.plant_id,
  );
  // All are paired first, so that two of theirs are never taken for each other.
  const plants = theirs
    .all<Plant>('SELECT * FROM plants WHERE deleted_at IS NULL ORDER BY rowid')
    .map((plant) => ({ plant, known: counterpart(merger, plant) }));
  for (const { plant, known } of plants) {
    const id = known ?? plant.id;
    ids.set(plant.id, id);
    if (!known) {
      merger.copy('plants', { ...plant, plot_id: null, variety_id: null });
      ours.run('UPDATE plants SET deleted_at = NULL WHERE id = ?', id);
      counts.plants++;
    }
    const [place, ourPlace] = [placeOf(theirs, plant.id), placeOf(ours, id)];
    if (differ(place, ourPlace, PLACES)) merger.conflict(id, { kind: 'place', place });
    else put(id, { ...place, ...Object.fromEntries(Object.entries(ourPlace).filter(([, text]) => text !== '')) });
    for (const reading of readings.get(plant.id) ?? []) mergeReading(merger, id, reading);
  }
}
