import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { photoPath } from '../../src/main/engine/files/project-layout';
import { ingest } from '../../src/main/engine/jobs/ingest';
import { openConflicts } from '../../src/main/engine/store/merge/conflicts';
import { mergeProject } from '../../src/main/engine/store/merge/merge-project';
import { settleConflicts } from '../../src/main/engine/store/merge/settle-conflicts';
import { addPhoto, photoDetail, photoRows, storedFile } from '../../src/main/engine/store/photos';
import { storePlan } from '../../src/main/engine/store/plan';
import { plantRows } from '../../src/main/engine/store/plants';
import { Project } from '../../src/main/engine/store/project';
import { observationReport } from '../../src/main/engine/use-cases/reports/observations';
import { projectReport } from '../../src/main/engine/use-cases/reports/project-report';
import { PhotoFile } from '../../src/main/engine/vision/photo-file';
import { accepting, edit, storedProject } from '../support/projects';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();
const merge = (ours, folder) => mergeProject(ours, folder, () => undefined);
const NOTHING = { photos: 0, reviews: 0, plants: 0, readings: 0, conflicts: 0, missing: [] };

async function add({ db, folder }, name, shade) {
  const png = await sharp({ create: { width: 40, height: 30, channels: 3, background: { r: shade, g: 0, b: 0 } } })
    .png()
    .toBuffer();
  return addPhoto(db, { name, path: name }, await ingest(folder, await PhotoFile.of(png))).id;
}

function label({ db }, photoId, ...places) {
  const boxes = places.map((cx) => ({ id: `${photoId}${cx}`, label: 'pod', cx, cy: 5, w: 4, h: 2, angleDeg: 0 }));
  edit(db, accepting(photoId, { nodes: [], boxes }));
}

const plan = (project, ...plants) =>
  storePlan(
    project,
    plants.map(([name, variety, value]) => ({
      ...{ name, variety, site: '', year: '', block: '1', plot: '', isCheck: false },
      readings: value ? [{ trait: 'heightCm', repeat: 1, value }] : [],
    })),
  );

test('two laptops’ work is joined; what differs is shown, overwrites nothing, and is a person’s to choose', async () => {
  const [ours, theirs] = [Project.create(scratch()), Project.create(scratch())];
  plan(ours, ['P1', 'A', 70], ['P2', 'B']);
  plan(theirs, ['P1', 'A', 71], ['P2', 'C', 50], ['P3', 'A', 60]);
  const shared = await add(ours, 'P1.png', 1);
  label(ours, shared, 5);
  label(theirs, await add(theirs, 'P1.png', 1), 5, 9);
  label(theirs, await add(theirs, 'P3.png', 2), 7);
  rmSync(photoPath(theirs.folder, storedFile(theirs.db, await add(theirs, 'P2.png', 3))));
  theirs.db.close();
  const before = readFileSync(join(theirs.folder, 'internode.sqlite'));

  expect(await merge(ours, theirs.folder)).toEqual({
    photos: 1,
    reviews: 1,
    plants: 1,
    readings: 2,
    conflicts: 3,
    missing: ['P2.png'],
  });
  expect(readFileSync(join(theirs.folder, 'internode.sqlite')).equals(before)).toBe(true);
  expect(photoRows(ours.db)).toMatchObject([
    { plantName: 'P1' },
    { plantName: 'P3', variety: 'A', status: 'accepted' },
  ]);
  const state = () => [
    photoDetail(ours.db, shared).review.boxes.length,
    ...plantRows(ours.db).map(({ variety, readings }) => variety + (readings[0]?.value ?? '')),
  ];
  // Their P2 is another variety, so its reading waits with it.
  expect(state()).toEqual([1, 'A70', 'B', 'A60']);
  const conflicts = openConflicts(ours.db);
  expect(conflicts).toMatchObject([
    { subject: 'P1', ours: '70', theirs: '71' },
    { subject: 'P2', ours: '1 · B', theirs: '1 · C' },
    { subject: 'P1.png', theirs: expect.stringContaining('2 shapes by lab') },
  ]);

  settleConflicts(ours.db, [conflicts[0].id], 'ours');
  settleConflicts(ours.db, [conflicts[1].id, conflicts[2].id], 'theirs');
  expect(state()).toEqual([2, 'A70', 'C50', 'A60']);
  expect(await merge(ours, theirs.folder)).toEqual({ ...NOTHING, missing: ['P2.png'] });
  expect(openConflicts(ours.db)).toEqual([]);
  ours.db.close();
});

test('a copy of an older format merges, and a photo taken with another disc keeps its centimetres', async () => {
  const [same, other] = [Project.open(storedProject(1, scratch())), Project.create(scratch())];
  expect(await merge(same, storedProject(2, scratch()))).toEqual({ ...NOTHING, reviews: 1 });
  other.change({ discCm: 10 });
  await merge(other, storedProject(1, scratch()));
  const { prediction } = photoDetail(other.db, photoRows(other.db)[0].id);
  expect(projectReport(other, 'model').json.photos[0].pxPerCm).toBeCloseTo(prediction.marks.discs[0].w / 5, 3);
  await expect(merge(other, other.folder)).rejects.toThrow('mergeItself');
  for (const { db } of [same, other]) db.close();
});

test('a scale from the other project is for its photos alone', async () => {
  const [ours, theirs] = [Project.open(storedProject(1, scratch())), Project.create(scratch(), { discCm: 4 })];
  ours.change({ discCm: null });
  await add(theirs, 'new.png', 1);
  await merge(ours, theirs.folder);
  expect(projectReport(ours, 'model').json.photos[0].pxPerCm).toBeNull();
  expect(photoRows(ours.db).map(({ correction }) => correction)).toEqual([{}, { discCm: 4 }]);
  for (const { db } of [ours, theirs]) db.close();
});

test('a namesake of another variety stays out of the reports with its photo, and may be a plant of its own', async () => {
  const [ours, theirs] = [Project.create(scratch()), Project.create(join(scratch(), 'laptop'))];
  plan(ours, ['P1', 'A', 70]);
  plan(theirs, ['P1', 'B', 50]);
  await add(theirs, 'P1.png', 1);
  const before = observationReport(ours).json;
  await merge(ours, theirs.folder);
  await merge(ours, theirs.folder);
  expect([observationReport(ours).json, photoRows(ours.db)]).toEqual([before, []]);
  settleConflicts(
    ours.db,
    openConflicts(ours.db).map(({ id }) => id),
    'both',
  );
  expect(await merge(ours, theirs.folder)).toEqual(NOTHING);
  expect(plantRows(ours.db)).toMatchObject([
    { name: 'P1', photos: 0, readings: [{ value: 70 }] },
    { name: 'P1 (laptop)', variety: 'B', photos: 1, readings: [{ value: 50 }] },
  ]);
  for (const { db } of [ours, theirs]) db.close();
});

test('their later edit takes the place of an open conflict', async () => {
  const [ours, theirs] = [Project.create(scratch()), Project.create(scratch())];
  label(ours, await add(ours, 'a.png', 1), 5);
  const id = await add(theirs, 'a.png', 1);
  for (const place of [6, 7]) {
    label(theirs, id, place);
    await merge(ours, theirs.folder);
  }
  expect(openConflicts(ours.db)).toMatchObject([{ theirs: expect.stringContaining('2 shapes') }]);
  for (const { db } of [ours, theirs]) db.close();
});

test('values that were typed for different traits of one photo are both kept', async () => {
  const [ours, theirs] = [Project.create(scratch()), Project.create(scratch())];
  const typed = (trait, value) => ({ plant: null, trait, value, reason: '' });
  edit(ours.db, { photoId: await add(ours, 'a.png', 1), overrules: [typed('pods', 8)] });
  edit(theirs.db, { photoId: await add(theirs, 'a.png', 1), overrules: [typed('pods', 9), typed('branches', 7)] });
  await merge(ours, theirs.folder);
  expect(photoRows(ours.db)[0].overrules).toEqual([typed('pods', 8), typed('branches', 7)]);
  expect(openConflicts(ours.db)).toMatchObject([{ ours: 'Pods typed as 8', theirs: 'Pods typed as 9' }]);
  for (const { db } of [ours, theirs]) db.close();
});

test('what is still open between two laptops reaches a third, once', async () => {
  const projects = Array.from({ length: 3 }, () => Project.create(scratch()));
  const [office, first, second] = projects;
  for (const [project, height, pod] of [
    [first, 71, 5],
    [second, 72, 9],
  ]) {
    plan(project, ['P1', 'A', height]);
    label(project, await add(project, 'P1.png', 1), pod);
  }
  await merge(first, second.folder);
  expect(await merge(office, first.folder)).toMatchObject({ conflicts: 2 });
  expect(await merge(office, first.folder)).toEqual(NOTHING);
  const conflicts = openConflicts(office.db);
  expect(conflicts.find(({ kind }) => kind === 'reading')).toMatchObject({ ours: '71', theirs: '72' });
  settleConflicts(
    office.db,
    conflicts.map(({ id }) => id),
    'theirs',
  );
  expect(photoDetail(office.db, photoRows(office.db)[0].id).review.boxes).toMatchObject([{ cx: 9 }]);
  for (const { db } of projects) db.close();
});
