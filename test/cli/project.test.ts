import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { median } from '#core/numbers';
import { photoRows } from '../../src/main/engine/store/photos';
import { Project } from '../../src/main/engine/store/project';
import { drawBenchPhoto } from '../../src/main/engine/synthetic/bench-photo';
import { internode } from '../support/internode';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();

test('import, predict and report give what measure gives, after the card is wiped', async () => {
  const [card, project] = [scratch(), join(scratch(), 'trial')];
  for (const seed of [1, 2]) writeFileSync(join(card, `010${seed}.jpg`), (await drawBenchPhoto(900_000 + seed)).jpeg);
  const direct = internode('measure', card, '--disc-cm', '5').photos;
  copyFileSync(join(card, '0101.jpg'), join(card, 'copy.jpg'));

  expect(internode('import', project, card, '--disc-cm', '5')).toEqual({
    status: 0,
    stderr: expect.stringMatching(/copy.jpg: .*already in the project, as 0101.jpg/),
  });
  writeFileSync(join(card, 'broken.jpg'), 'x');
  expect(internode('import', project, card)).toEqual({
    status: 1,
    stderr: expect.stringMatching(/broken.jpg: [^]*Imported 0 photos; 3 already there, 1 failed/),
  });
  expect(internode('report', project, 'photos').photos[0]).toMatchObject({ flags: ['notMeasured'], plants: [] });
  rmSync(card, { recursive: true });

  expect(internode('predict', project)).toEqual({
    status: 0,
    stderr: expect.stringMatching(/Running on the CPU[^]*Measured 2 photos/),
  });
  expect(internode('predict', project).stderr).toContain('Measured 0 photos');
  const { photos } = internode('report', project, 'photos');
  expect(photos).toMatchObject(direct);
  expect(photos.map(({ plant }) => plant)).toEqual(['0101', '0102']);
  expect(internode('report', project, 'photos', '--source', 'reviewed').photos[0].plants).toEqual([]);

  const open = Project.open(project);
  open.change({ discCm: 4 });
  open.db.close();
  expect(internode('report', project, 'photos').photos[0].plants[0].traits.heightCm).toBeCloseTo(
    0.8 * direct[0].plants[0].traits.heightCm,
    1,
  );
});

test('import --predict measures as it goes, and a model option implies it', async () => {
  const card = scratch();
  writeFileSync(join(card, 'a.jpg'), (await drawBenchPhoto(900_001)).jpeg);
  copyFileSync(join(card, 'a.jpg'), join(card, 'copy.jpg'));
  const direct = internode('measure', join(card, 'a.jpg'), '--disc-cm', '5').photos;
  for (const option of [['--predict'], ['--device', 'cpu']]) {
    const project = join(scratch(), 'trial');
    expect(internode('import', project, card, '--disc-cm', '5', ...option).stderr).toContain('1 already there');
    expect(internode('report', project, 'photos').photos).toMatchObject(direct);
  }
});

test('the sample is a measured, replicated trial that says it is drawn', () => {
  const folder = join(scratch(), 'sample');
  expect(internode('sample', folder).status).toBe(0);
  const { photos, note } = internode('report', folder, 'photos');
  expect(note).toMatch(/drawn.*simulated/);
  const { db } = Project.open(folder);
  const plots = db.all(
    'SELECT count(DISTINCT block_id) AS blocks, count(*) AS plants FROM plants JOIN plots ON plots.id = plot_id GROUP BY variety_id',
  );
  expect(plots).toEqual(Array(4).fill({ blocks: 3, plants: 6 }));
  const gapsCm = photoRows(db).map(({ byHand }, index) => Math.abs(byHand - photos[index].plants[0].traits.heightCm));
  expect(median(gapsCm)).toBeLessThan(0.6);
  db.close();
  expect(internode('sample', folder)).toEqual({
    status: 1,
    stderr: expect.stringContaining('already holds other files'),
  });
});
