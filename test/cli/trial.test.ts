import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chordLength } from '#core/geometry/path';
import { drawBenchPhoto } from '../../src/main/engine/synthetic/bench-photo';
import { internode } from '../support/internode';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();

function sheet(text) {
  const path = join(scratch(), 'sheet.csv');
  writeFileSync(path, text);
  return path;
}

test('a sheet comes in whole or not at all, only once, and its names stay text', () => {
  const [project, out] = [scratch(), scratch()];
  const text = 'plant,variety,block,height\n1,=1+1,1,70\n2,<b>x,1,80\n3,=1+1,2,72\n4,<b>x,2,85\n';
  expect(internode('import', project, sheet(`${text}5,C,2,tall`))).toEqual({
    status: 1,
    stderr: expect.stringContaining('Row 6'),
  });
  expect(internode('import', project, sheet(text)).stderr).toContain(
    'New plants: 4. New readings: 4. Readings replaced: 0',
  );
  expect(internode('import', project, sheet(text)).stderr).toContain(
    'New plants: 0. New readings: 0. Readings replaced: 0',
  );
  expect(internode('import', project, sheet('plant,height\n4,84')).stderr).toContain(
    'New plants: 0. New readings: 0. Readings replaced: 1',
  );
  expect(internode('import', project, sheet('plant,variety,block,height\n9,C,3,60\n1,C,3,50'))).toEqual({
    status: 1,
    stderr: expect.stringContaining('plant 1 with another block or variety'),
  });
  const { traits } = internode('report', project, 'varieties', '--source', 'ruler');
  expect(traits.heightCm.varieties).toMatchObject([
    { name: '<b>x', blue: expect.closeTo(82), plots: 2 },
    { name: '=1+1', blue: expect.closeTo(71) },
  ]);

  for (const name of ['r.html', 'r.csv'])
    expect(internode('report', project, 'varieties', '--source', 'ruler', '--out', join(out, name)).status).toBe(0);
  const html = readFileSync(join(out, 'r.html'), 'utf8');
  expect([html.includes('<b>'), html.includes('&lt;b&gt;x'), html.includes('<svg')]).toEqual([false, true, true]);
  expect(readFileSync(join(out, 'r.csv'), 'utf8')).toContain(`"'=1+1"`);
});

test('photos find their plants before or after the sheet, and are paired with the ruler', async () => {
  const [project, early, late] = [scratch(), scratch(), scratch()];
  const heights = [];
  for (const [index, path] of [join(early, 'P_1_top.jpg'), join(late, 'P_10.jpg')].entries()) {
    const { jpeg, truth, pxPerCm } = await drawBenchPhoto(900_001 + index);
    writeFileSync(path, jpeg);
    heights.push(chordLength(truth.stems[0]) / pxPerCm);
  }
  internode('import', project, early, '--disc-cm', '5');
  internode('import', project, sheet(`plant,height\nP_1,${heights[0] + 10}\nP_10,${heights[1]}\nP_2,60`), late);
  internode('predict', project);
  expect(internode('report', project, 'photos').photos.map(({ plant }) => plant)).toEqual(['P_1', 'P_10']);
  const { heightCm } = internode('report', project, 'accuracy').traits;
  expect(heightCm).toMatchObject({
    n: 2,
    unpaired: 1,
    hae: expect.closeTo(10, -0.4),
    bias: expect.closeTo(-5, -0.4),
    plants: [{ name: 'P_1', photos: ['P_1_top.jpg'] }, {}],
  });
  expect(internode('report', project, 'accuracy', '--source', 'reviewed').traits.heightCm).toMatchObject({
    n: 0,
    mae: null,
  });
  expect(internode('report', project, 'accuracy', '--source', 'ruler')).toEqual({
    status: 1,
    stderr: expect.stringContaining('model, reviewed'),
  });
});
