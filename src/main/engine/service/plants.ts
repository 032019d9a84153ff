import type { Handlers } from '../../../core/api';
import { outcomeOf, problemOf } from '../../../core/problem';
import { BY_CODE, namePattern, plantNameOf, type NamePreview } from '../../../core/sheets/name-pattern';
import type { Database } from '../store/database';
import { movePhotos, photosNeedingCodes, unplannedPhotos, usePattern } from '../store/filing';
import { createJob } from '../store/jobs';
import { storePlan } from '../store/plan';
import { photosOf, plantRows, storeReading } from '../store/plants';
import type { Desk } from './desk';

export type PlantService = Handlers<
  'plants' | 'movePhotos' | 'setReadings' | 'previewSheet' | 'settleSheet' | 'previewNames' | 'usePattern'
>;

const EXAMPLES = 6;

function previewNames(db: Database, pattern: string): NamePreview {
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

/** The plan, the readings, and which photo is of which plant. */
export function plantService({ current, emit, noteChange }: Desk): PlantService {
  function lookForCodes(): void {
    const { project, jobs } = current();
    if (photosNeedingCodes(project.db).length > 0) void jobs.add(createJob(project.db, 'codes', null, []));
  }
  return {
    plants: () => plantRows(current().project.db),
    movePhotos: ({ photoIds, plants }) => movePhotos(current().project.db, photoIds, plants),
    setReadings(readings) {
      const { db } = current().project;
      db.transaction(() => readings.forEach((reading) => storeReading(db, reading)));
      // Photos show their plant's readings.
      for (const plantId of new Set(readings.map((reading) => reading.plantId)))
        photosOf(db, plantId).forEach(noteChange);
    },
    async previewSheet(chosen) {
      const sheet = current().sheets.at(0);
      if (!sheet) return null;
      const { previewSheet } = await import('../sheets/preview');
      return previewSheet(sheet, chosen).catch((error: unknown) => ({
        name: sheet.name,
        columns: [],
        outcome: { problem: problemOf(error) },
      }));
    },
    async settleSheet(chosen) {
      const { project, sheets } = current();
      if (chosen) {
        const { readSheetFile } = await import('../sheets/sheet-file');
        const plants = (await readSheetFile(sheets[0].path, chosen)).flatMap((sheet) => sheet.plants);
        storePlan(project, plants);
        lookForCodes();
      }
      sheets.shift();
      emit({ kind: 'sheets' });
    },
    previewNames: (pattern) => outcomeOf(() => previewNames(current().project.db, pattern)),
    usePattern(pattern) {
      const { project } = current();
      usePattern(project.db, pattern);
      if (pattern === BY_CODE) lookForCodes();
      emit({ kind: 'project', project: project.info });
    },
  };
}
