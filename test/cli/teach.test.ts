import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { intersectionOverUnion } from '#core/geometry/overlap';
import { drawTrayPhoto } from '../../src/main/engine/synthetic/tray-photo';
import { createService } from '../../src/main/engine/use-cases/window/service';
import { internode } from '../support/internode';
import { scratchFolders } from '../support/scratch';
import { writeSeedPhotos } from '../support/seed-photos';

const scratch = scratchFolders();

test('five photos teach a model from nothing, which finds turned seeds and knows what it has not seen', async () => {
  const [card, project] = [scratch(), scratch()];
  const seeds = await writeSeedPhotos(card, 7, 5);
  internode(
    'import',
    project,
    ...[0, 1, 2, 3].flatMap((at) => ['png', 'xml'].map((ending) => join(card, `S${at}.${ending}`))),
    '--task',
    'custom',
  );
  expect(internode('teach', project)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('needs 5 accepted photos, and there are 4'),
  });
  internode('import', project, card, '--if-labelled', 'keep');
  const taught = internode('teach', project, '--adopt');
  expect(taught).toMatchObject({
    status: 0,
    name: 'taught-1',
    isInUse: true,
    comparison: { photos: 5 },
    trainedOn: { length: 5 },
  });
  expect(taught.comparison.figures.map).toBeGreaterThan(0.9);
  expect(taught.stderr).toMatch(/label next is S[56].png/);

  internode('predict', project);
  const { detections, flags } = internode('report', project, 'photos').photos[6];
  expect([detections.length, flags]).toEqual([seeds[6].length, []]);
  for (const seed of seeds[6])
    expect(Math.max(...detections.map((box) => intersectionOverUnion(box, seed)))).toBeGreaterThan(0.65);

  const others = scratch();
  writeFileSync(join(others, 'tray.jpg'), (await drawTrayPhoto(0)).jpeg);
  await sharp(join(card, 'S6.png')).blur(4).toFile(join(others, 'soft.png'));
  for (const photo of internode('measure', others, '--task', 'custom', '--model', taught.file).photos)
    expect(photo.flags).toContain('unfamiliar');
});

test('a drawn tray is counted cell by cell, and its rows go to their own lines', async () => {
  const [card, project] = [scratch(), scratch()];
  const { jpeg, boxes } = await drawTrayPhoto(2);
  writeFileSync(join(card, 'tray.jpg'), jpeg);
  writeFileSync(join(card, 'plan.csv'), 'plant,variety\nL1,A\nL2,B\n');
  internode('import', project, card, '--task', 'tray', '--predict');
  expect(internode('report', project, 'photos').photos[0].plants[0].traits.cells).toBe(boxes.length);

  const service = createService(() => undefined);
  await service.openProject({ folder: project, ifMissing: 'fail' });
  const [{ id, values }] = service.photos({ from: 0, size: 10 }).rows;
  const [rows, columns] = [values.lanes.rows.length, values.lanes.columns.length];
  const cellsOfLines = () =>
    internode('report', project, 'varieties')
      .traits.cells?.varieties.map(({ name, rawMean }) => [name, rawMean])
      .sort();
  service.movePhotos({ photoIds: [id], plants: ['L1', 'L1', ...Array(rows - 2).fill('L2')], lanes: 'rows' });
  expect(cellsOfLines()).toEqual([
    ['A', 2 * columns],
    ['B', boxes.length - 2 * columns],
  ]);
  expect(internode('report', project, 'photos').photos[0].plants).toMatchObject([
    { plant: 'L1', traits: { cells: 2 * columns } },
    { plant: 'L2', variety: 'B' },
  ]);
  service.movePhotos({ photoIds: [id], plants: ['L1', ...Array(rows).fill('L2')], lanes: 'rows' });
  expect(internode('report', project, 'varieties').leftOut).toMatchObject([{ reasons: ['lanesDiffer'] }]);
  await service.undo();
  expect(cellsOfLines()).toHaveLength(2);
  await service.closeProject();
});
