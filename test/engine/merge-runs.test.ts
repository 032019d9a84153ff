import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ingest } from '../../src/main/engine/jobs/ingest';
import { storedConflicts } from '../../src/main/engine/store/merge/conflicts';
import { mergeProject } from '../../src/main/engine/store/merge/merge-project';
import { addPhoto, photoDetail, storedFiles } from '../../src/main/engine/store/photos';
import { plantName, plantRows, readingsOf } from '../../src/main/engine/store/plants';
import { Project } from '../../src/main/engine/store/project';
import { PhotoFile } from '../../src/main/engine/vision/photo-file';
import { copyFolder } from '../support/copy-folder';
import { scratchFolders } from '../support/scratch';
import { ACTIONS, openBench, PHOTO_NAMES, runsOf, writePhotos } from '../support/workbench';

const scratch = scratchFolders();
const SHARED_READING = 99 + 0.1 * 3;

/** Photos are put in the store directly, as a job's workers take long to start. */
const STEPS = {
  ...ACTIONS,
  async importPhotos({ folder, card }, ...picks) {
    const { db } = Project.open(folder);
    for (const name of picks.map((pick) => PHOTO_NAMES[pick % PHOTO_NAMES.length]))
      addPhoto(db, { name, path: join(card, name) }, await ingest(folder, await PhotoFile.read(join(card, name))));
    db.close();
  },
};

/** Each photo's labels and plant, and each plant's readings, with those that wait in a conflict. */
function knowledgeOf(folder) {
  const { db } = Project.open(folder);
  const waiting = storedConflicts(db);
  const sides = (id, kind) =>
    waiting.filter(({ subjectId, theirs }) => subjectId === id && theirs.kind === kind).map(({ theirs }) => theirs);
  const shapes = (review) => review && JSON.stringify([review.accepted, review.boxes.map(({ cx }) => cx).sort()]);
  const photos = storedFiles(db).map(({ id, name, isDeleted }) => {
    const { review, plantId } = photoDetail(db, id);
    return {
      name,
      isDeleted,
      plantId,
      labels: shapes(review),
      disputed: sides(id, 'labels').map((side) => shapes(side.review)),
    };
  });
  const held = waiting.flatMap(({ theirs }) =>
    theirs.kind === 'namesake' ? { id: theirs.plantId, name: plantName(db, theirs.plantId) } : [],
  );
  const plants = [...plantRows(db), ...held].map(({ id, name }) => ({
    id,
    name,
    readings: Object.values(readingsOf(db, id)).flat(),
    disputed: sides(id, 'reading').map(({ value }) => value),
  }));
  db.close();
  return { photos, plants };
}

function expectKept(before, merged) {
  for (const { name, labels } of before.photos.filter((photo) => photo.labels && !photo.isDeleted)) {
    const now = merged.photos.find((photo) => photo.name === name);
    expect([now.labels, ...now.disputed], name).toContain(labels);
  }
  for (const { name, readings } of before.plants) {
    const values = merged.plants
      .filter((plant) => plant.name === name)
      .flatMap((plant) => [...plant.readings, ...plant.disputed]);
    expect(values, name).toEqual(expect.arrayContaining(readings));
  }
}

test('two projects edited at random lose nothing in a merge, in either order and twice, and no plant takes another’s', async () => {
  const card = await writePhotos(scratch());
  const run = runsOf([...Object.keys(ACTIONS), 'importPhotos', 'read', 'label'], 6, 14);
  await fc.assert(
    fc.asyncProperty(run, run, fc.boolean(), async (first, second, isCopy) => {
      const folders = [join(scratch(), 'a'), join(scratch(), 'b')];
      for (const [index, actions] of [
        [
          ['importPhotos', 0, 1],
          ['read', 0, 99],
        ],
        first,
        second,
      ].entries()) {
        if (index === 1 && isCopy) copyFolder(...folders);
        const bench = await openBench(folders[Math.max(0, index - 1)], card);
        for (const [name, pick, value] of actions) await STEPS[name](bench, pick, value);
        await bench.service.closeProject();
      }
      for (const [ours, theirs] of [folders, folders.toReversed()]) {
        const folder = join(scratch(), 'merged');
        copyFolder(ours, folder);
        const [both, project] = [[ours, theirs].map(knowledgeOf), Project.open(folder)];
        await mergeProject(project, theirs, () => undefined);
        const merged = knowledgeOf(folder);
        // The reading from before the copy is no news, whatever we have done with it since.
        const news = both[1].plants.map((plant) => ({
          ...plant,
          readings: plant.readings.filter((value) => !isCopy || value !== SHARED_READING),
        }));
        expectKept(both[0], merged);
        expectKept({ ...both[1], plants: news }, merged);
        for (const { name, readings } of merged.plants) {
          const given = both
            .flatMap(({ plants }) => plants.filter((plant) => plant.name === name))
            .flatMap((plant) => plant.readings);
          expect(given, name).toEqual(expect.arrayContaining(readings));
        }
        expect(await mergeProject(project, theirs, () => undefined)).toEqual({
          photos: 0,
          reviews: 0,
          plants: 0,
          readings: 0,
          conflicts: 0,
          missing: [],
        });
        expect(knowledgeOf(folder)).toEqual(merged);
        project.db.close();
      }
    }),
    { numRuns: 25, endOnFailure: true },
  );
}, 120_000);
