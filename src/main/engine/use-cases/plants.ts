// The plan, the readings, and which photo is of which plant.
import type { ArgumentOf } from '#core/api/calls';
import { BY_CODE, namePattern, plantNameOf, type NamePreview } from '#core/sheets/name-pattern';
import type { Reading } from '#core/sheets/ruler';
import { movePhotos, photosNeedingCodes, suggestedFor, unplannedPhotos, usePattern } from '../store/filing';
import { createJob } from '../store/jobs';
import { photoRow } from '../store/photos';
import { photosOf, storeReading } from '../store/plants';
import type { Context } from './context';

const EXAMPLES = 6;

export function previewNames({ db }: Context, pattern: string): NamePreview {
  const read = namePattern(pattern);
  const photos = unplannedPhotos(db).map(({ name, path }) => {
    const parts = read(path);
    return {
      photo: name,
      plant: parts ? (parts.plant === undefined ? name : plantNameOf(parts)) : null,
      parts: parts ?? {},
    };
  });
  const matched = photos.filter(({ plant }) => plant !== null);
  const unmatched = photos.filter(({ plant }) => plant === null).slice(0, matched.length > 0 ? 2 : EXAMPLES);
  return {
    photos: photos.length,
    matched: matched.length,
    plants: new Set(matched.map(({ plant }) => plant)).size,
    examples: [...matched.slice(0, EXAMPLES - unmatched.length), ...unmatched],
  };
}

export function lookForCodes({ db, jobs }: Context): void {
  if (photosNeedingCodes(db).length > 0) void jobs.add(createJob(db, { kind: 'codes' }, []));
}

export function fileByPattern(context: Context, pattern: string): void {
  usePattern(context.db, pattern);
  if (pattern === BY_CODE) lookForCodes(context);
  context.emit({ kind: 'changed' });
}

export function assignPhotos({ db, emit }: Context, { photoIds, plants, lanes }: ArgumentOf<'movePhotos'>): void {
  movePhotos(db, photoIds, plants, lanes);
  emit({ kind: 'changed' });
}

/** Photos show their plant's readings. */
export function showReadings({ db, emit }: Context, readings: readonly Reading[]): void {
  const photoIds = [...new Set(readings.map(({ plantId }) => plantId))].flatMap((id) => photosOf(db, id));
  emit({ kind: 'readings', rows: photoIds.map((id) => photoRow(db, id)) });
}

export function enterReadings(context: Context, readings: readonly Reading[]): void {
  context.db.transaction(() => readings.forEach((reading) => storeReading(context.db, reading)));
  showReadings(context, readings);
}

/** The photos that are of no planned plant, though their names are like some. */
export const suggestedStrays = ({ db }: Context): { name: string; plants: string[] }[] =>
  unplannedPhotos(db)
    .map(({ name, path }) => ({ name, plants: suggestedFor(db, path) }))
    .filter(({ plants }) => plants.length > 0);
