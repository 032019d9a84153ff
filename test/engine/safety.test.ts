import { closeSync, openSync, readdirSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { backupName, backupsAmong, outdated } from '#core/backups';
import { outcomeOf } from '#core/problem';
import { backUp, isBackupDue, listBackups } from '../../src/main/engine/store/backups/backups';
import { backupRows, restoreBackup } from '../../src/main/engine/store/backups/restore';
import { addPhoto, markDeleted, photoRows, storedFile } from '../../src/main/engine/store/photos';
import { plantRows, storeReading } from '../../src/main/engine/store/plants';
import { Project } from '../../src/main/engine/store/project';
import { projectReport } from '../../src/main/engine/use-cases/reports/project-report';
import { trialReport } from '../../src/main/engine/use-cases/reports/trial-report';
import { storedProject } from '../support/projects';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();
const heights = (db) => plantRows(db).flatMap(({ readings }) => readings.map(({ value }) => value));
const type = (db, value) => storeReading(db, { plantId: plantRows(db)[1].id, trait: 'heightCm', repeat: 1, value });

test.each([1, 2])('a stored project of format %i opens whole, after a backup', async (format) => {
  const project = Project.open(storedProject(format, scratch()));
  const traitsBy = (source) => projectReport(project, source).json.photos[0].plants[0]?.traits;
  // As the version that stored them gave it. Format 2 also has a scale from a ruler.
  const heightCm = format === 1 ? 61.32 : 61.19;
  expect(traitsBy('model')).toMatchObject({ heightCm, nodes: 24, pods: 22 });
  expect(traitsBy('reviewed')).toEqual(format === 1 ? undefined : expect.objectContaining({ nodes: 24, pods: null }));
  expect(trialReport(project, { kind: 'accuracy', source: 'model' }).json.traits.heightCm).toMatchObject({
    unpaired: 1,
    plants: [{ name: '0101', variety: '中黄13', ruler: 71.75, photo: heightCm }],
  });
  expect(await backupRows(project.folder)).toMatchObject([
    { reason: 'upgrade', holds: { photos: 1, reviewed: format - 1, readings: 3 } },
  ]);
  project.db.close();
});

test('a restore reaches a project that is open elsewhere, and can itself be undone', async () => {
  const { db, folder } = Project.open(storedProject(2, scratch()));
  backUp(folder, 'routine');
  expect(isBackupDue(folder)).toBe(false);
  type(db, 99);
  await restoreBackup(folder, listBackups(folder)[0].name);
  expect(heights(db)).toEqual([71.5, 72, 60]);
  await restoreBackup(folder, listBackups(folder)[0].name);
  expect(heights(db)).toEqual([71.5, 72, 99]);
  await expect(restoreBackup(folder, '../internode.sqlite')).rejects.toThrow('backupUnknown');
  db.close();
});

test.each([
  ['overwritten', (path) => writeFileSync(path, 'x'.repeat(5000))],
  ['emptied', (path) => writeFileSync(path, '')],
  [
    'damaged inside',
    (path) => {
      const file = openSync(path, 'r+');
      writeSync(file, Buffer.alloc(20_000, 7), 0, 20_000, 8192);
      closeSync(file);
    },
  ],
])('a database that is %s is named, never backed up, and restored', async (_, damage) => {
  const folder = storedProject(2, scratch());
  Project.open(folder).db.close();
  damage(join(folder, 'internode.sqlite'));
  const read = async () => {
    const { db } = Project.open(folder);
    return outcomeOf(() => heights(db)).finally(() => db.close());
  };
  expect(await read().catch((error) => outcomeOf(() => Promise.reject(error)))).toMatchObject({
    problem: { code: 'projectDamaged' },
  });
  await restoreBackup(folder, listBackups(folder)[0].name);
  expect(await read()).toEqual({ value: [71.5, 72, 60] });
  expect(readdirSync(folder).filter((name) => /damaged-\d+$/.test(name))).toHaveLength(1);
  expect((await backupRows(folder)).map(({ holds }) => holds.readings)).toEqual([3, 3]);
});

test('a full disk refuses an edit whole, and takes it once there is room', async () => {
  const { db } = Project.open(storedProject(2, scratch()));
  const typeMany = () => db.transaction(() => Array.from({ length: 500 }, (_, index) => type(db, index)));
  db.one('PRAGMA max_page_count = 1');
  expect(await outcomeOf(typeMany)).toMatchObject({ problem: { code: 'diskFull' } });
  expect(heights(db)).toEqual([71.5, 72, 60]);
  db.one('PRAGMA max_page_count = 1000000');
  typeMany();
  expect(heights(db)).toEqual([71.5, 72, 499]);
  db.close();
});

test('rotation keeps the newest, the last of each day and those from before upgrades', () => {
  const on = (day, hour, reason = 'routine') => backupName(`2027-01-${day}T${hour}:00:00.000Z`, reason);
  const today = [10, 11, 12, 13, 14, 15, 16].map((hour) => on(25, hour));
  const earlier = Array.from({ length: 10 }, (_, day) => [on(10 + day, 10), on(10 + day, 11)]).flat();
  const gone = outdated(backupsAmong([...today, ...earlier, on('01', 10, 'upgrade'), 'notes.txt'])).map(
    ({ name }) => name,
  );
  expect(gone.sort()).toEqual(
    [on(10, 11), ...earlier.filter((_, index) => index % 2 === 0), on(25, 10), on(25, 11)].sort(),
  );
});

test('a deleted photo leaves the reports, and importing it again brings it back with its labels', () => {
  const project = Project.open(storedProject(2, scratch()));
  const { db } = project;
  const [{ id }] = photoRows(db);
  markDeleted(db, id, true);
  expect(trialReport(project, { kind: 'accuracy', source: 'reviewed' }).json.traits.heightCm.n).toBe(0);
  expect(plantRows(db)[0].photos).toBe(0);
  expect(addPhoto(db, { name: 'again.jpg', path: 'again.jpg' }, storedFile(db, id))).toEqual({ id });
  expect(photoRows(db)).toMatchObject([{ status: 'accepted' }]);
  db.close();
});
