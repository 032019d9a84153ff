// What is stored and reported is what a person did, and no more.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { predictionOf } from '#core/photo-sources';
import { NO_MARKS } from '#core/scale/marks';
import { comparisonOf, mistakesIn } from '#core/scoring/mistakes';
import { plantMark } from '#core/traits/overrules';
import { replaceReview } from '../../src/main/engine/store/annotations';
import { now } from '../../src/main/engine/store/database';
import { photoRows } from '../../src/main/engine/store/photos';
import { runFor, showPrediction } from '../../src/main/engine/store/predictions';
import { Project } from '../../src/main/engine/store/project';
import { exportDataset } from '../../src/main/engine/use-cases/dataset/export-dataset';
import { projectReport } from '../../src/main/engine/use-cases/reports/project-report';
import { trialReport } from '../../src/main/engine/use-cases/reports/trial-report';
import { internode } from '../support/internode';
import { roLabelImgXml, shapesOf, STEMS, treeOf } from '../support/plants';
import { accepting, contextOf, edit, importInto } from '../support/projects';
import { scratchFolders } from '../support/scratch';
import { ACTIONS, openBench, writePhotos } from '../support/workbench';

const scratch = scratchFolders();
const shifted = (by) => STEMS.map((stem) => stem.map(([x, y]) => [x, y + by]));
const POD_BOX = { id: 'pod', label: 'pod', cx: 440, cy: 325, w: 10, h: 40, angleDeg: 0 };

/** A soybean project with one blank photo of plant P1, variety A, and these labels. */
async function projectWith(annotation) {
  const card = scratch();
  await sharp({ create: { width: 800, height: 1600, channels: 3, background: '#000' } }).toFile(join(card, 'P1.png'));
  writeFileSync(join(card, 'plan.csv'), 'plant,variety,block\nP1,A,1\n');
  const context = contextOf(scratch());
  await importInto(context, [card]);
  const [{ id }] = photoRows(context.db);
  edit(context.db, { ...accepting(id, annotation), correction: { pxPerCm: 10 } });
  return { context, card, id, plants: () => projectReport(context.project, 'current').json.photos[0].plants };
}

test('each plant of a row counts in its plot, and a typed value stays with its plant when another goes', async () => {
  const rows = [0, 500, 1000].map(shifted);
  const { context, id, plants } = await projectWith(treeOf(...rows));
  const plant = plantMark(
    rows.map(([main]) => main),
    1,
  );
  edit(context.db, { photoId: id, overrules: [{ plant, trait: 'branches', value: 8, reason: '' }] });
  const { json, tables } = trialReport(context.project, { kind: 'varieties', source: 'reviewed' }, () => ['branches']);
  expect(json.traits.branches.varieties).toMatchObject([{ plants: 3, rawMean: 4 }]);
  expect(tables[0].rows[0].at(-1)).toBe('P1.png: Branches typed as 8');

  for (const [left, branches] of [
    [rows.slice(1), [8, 2]],
    [
      [rows[0], rows[2]],
      [2, 2],
    ],
  ]) {
    replaceReview(context.db, id, { ...treeOf(...left), accepted: true, reviewer: 'lab', reviewedAt: now() });
    expect(plants().map(({ plant, traits }) => [plant, traits.branches])).toEqual([
      ['P1 #1', branches[0]],
      ['P1 #2', branches[1]],
    ]);
  }
  await context.close();
});

test('replacing labels leaves alone the classes that are left out, or that the files lack', async () => {
  const { context, card, plants } = await projectWith({ ...treeOf(STEMS), boxes: [POD_BOX] });
  const file = join(card, 'P1.xml');
  writeFileSync(file, roLabelImgXml(shapesOf(STEMS.slice(0, 2)), 800, 1600));
  await importInto(context, [file], { ifLabelled: 'replace', classes: [['point', null]] });
  expect(plants()).toMatchObject([{ stems: STEMS, traits: { pods: 1 } }]);
  await importInto(context, [file], { ifLabelled: 'replace' });
  expect(plants()).toMatchObject([{ stems: STEMS.slice(0, 2), traits: { pods: 1 } }]);
  await context.close();
});

test('labels that were exported unreviewed come in so, in a format with no scores too', async () => {
  const { context, id } = await projectWith(treeOf(STEMS));
  replaceReview(context.db, id, { ...treeOf(STEMS), accepted: false, reviewer: 'lab', reviewedAt: now() });
  const [out, other] = [scratch(), contextOf(scratch())];
  const request = { format: 'rolabelimg', split: null, copies: 0, operations: [], unreviewed: true };
  await exportDataset(context.project, request, out, { onProgress: () => undefined });
  await importInto(other, [out]);
  expect(photoRows(other.db)).toMatchObject([{ status: 'edited' }]);
  await Promise.all([context.close(), other.close()]);
});

test('renaming a class leaves the detection report as it was, for later predictions too', async () => {
  const bench = await openBench(join(scratch(), 'project'), await writePhotos(scratch()));
  await ACTIONS.importPhotos(bench, 0, 1);
  const { db } = Project.open(bench.folder);
  const runId = runFor(db, { name: 'model', hash: 'h' }, {});
  function predictRightly(index) {
    const boxes = [{ id: 'a', label: 'object', cx: 4, cy: 9, w: 4, h: 4, angleDeg: 0, score: 0.9 }];
    const prediction = predictionOf(
      'custom',
      { nodes: [], boxes },
      { width: 70, height: 50, marks: NO_MARKS, countsPods: false },
    );
    showPrediction(db, runId, bench.rows()[index].id, { prediction, device: 'cpu' });
  }
  for (const index of [0, 1]) ACTIONS.label(bench, index, 4);
  predictRightly(0);
  bench.service.renameClass({ from: 'object', to: 'seed' });
  predictRightly(1);
  expect((await bench.service.detectionReport({})).report).toMatchObject({ map: 1, right: 2, wrong: 0 });
  db.close();
  await bench.service.closeProject();
});

test('a file that failed is still named after a restart and in the report, until it is imported', async () => {
  const [card, folder] = [await writePhotos(scratch()), join(scratch(), 'project')];
  const [path, errors] = [join(card, 'P1_1.png'), () => internode('report', folder, 'photos').errors];
  const whole = readFileSync(path);
  writeFileSync(path, '');
  const bench = await openBench(folder, card);
  for (const pick of [1, 2]) await ACTIONS.importPhotos(bench, 0, pick);
  await bench.service.openProject({ folder, ifMissing: 'fail' });
  expect([bench.service.jobs(), errors()]).toMatchObject([[{ failed: 1 }], [{ file: 'P1_1.png', code: 'emptyFile' }]]);
  writeFileSync(path, whole);
  await ACTIONS.importPhotos(bench, 0, 0);
  expect(errors()).toEqual([]);
  await bench.service.closeProject();
});

test('where only pods were labelled, found nodes are not scored', () => {
  expect(mistakesIn(comparisonOf([...shapesOf(STEMS), POD_BOX], [POD_BOX], []), 0.5)).toEqual({
    missed: [],
    wrong: [],
  });
});
