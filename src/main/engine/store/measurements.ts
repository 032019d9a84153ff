import { version } from '../../../../package.json';
import type { Analysis } from '../../../core/findings';
import { measure, scaleSourceOf } from '../../../core/measurement';
import type { PhotoDetail, Settings } from '../../../core/project';
import { placesInRow } from '../../../core/traits/bench-order';
import { photoTraitsOf } from '../../../core/traits/counted-traits';
import type { Database } from './database';
import { readSettings } from './settings';

export const REVIEWED = 'reviewed';

/** For each plant in a photo, its values in the order of `photoTraitsOf`, and then its place in their row. */
export type PhotoValues = (number | null)[][];

/** With a photo's stored correction after it, all that its values depend on besides its boxes. */
export const basisOf = (settings: Settings): string =>
  [version, settings.discCm, settings.cmPerPx, settings.countCotyledonNode, settings.task]
    .concat(settings.classes.map(({ name }) => name))
    .join();

/** `source` is a run's id or REVIEWED. */
export function storeMeasurement(db: Database, photo: PhotoDetail, source: string, findings: Analysis): PhotoValues {
  const settings = readSettings(db);
  const names = photoTraitsOf(settings);
  const { plants } = measure(findings, scaleSourceOf(settings, photo.correction), settings);
  const places = placesInRow(plants);
  const values = plants.map(({ traits }, index) => [
    ...names.map((name) => {
      const value = traits[name];
      return typeof value === 'number' ? value : null;
    }),
    places[index],
  ]);
  db.run(
    'INSERT OR REPLACE INTO measurements SELECT ?, id, ? || correction, ? FROM photos WHERE id = ?',
    source,
    basisOf(settings),
    JSON.stringify(values),
    photo.id,
  );
  return values;
}
