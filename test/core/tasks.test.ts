import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS, settingsFor } from '#core/project';
import { standing } from '#core/reports/gallery';
import { photoReport } from '#core/reports/photo-report';
import { NO_MARKS } from '#core/scale/marks';
import { columnOf } from '#core/sheets/columns';

const boxes = (label, count, cx = 50) =>
  Array.from({ length: count }, () => ({ label, cx, cy: 50, w: 40, h: 40, angleDeg: 0 }));

function measured(task, detections, scale = {}, classes = settingsFor(task).classes) {
  const analysis = { width: 2000, height: 1000, marks: NO_MARKS, plants: [], flags: [], detections };
  return photoReport('', { kind: 'count', ...analysis }, scale, { ...DEFAULT_SETTINGS, task, classes });
}

test('tassels are counted for each square metre only with a ground resolution, and mapped', () => {
  const tassels = [...boxes('tassel', 30), ...boxes('tassel', 10, 2005)];
  expect(measured('tassel', tassels)).toMatchObject({
    flags: [],
    plants: [{ traits: { tassels: 40, tasselsPerM2: null } }],
  });
  const { plants, density } = measured('tassel', tassels, { cmPerPx: 0.5 });
  expect(plants[0].traits.tasselsPerM2).toBe(0.8);
  expect(density.cellM2).toBe(1);
  expect(density.counts[0]).toEqual([30, 0, 0, 0, 0, 0, 0, 0, 0, 10]);
});

test('emergence is of the cells found, and undefined for no tray', () => {
  expect(measured('tray', [...boxes('germinated', 7), ...boxes('ungerminated', 1)]).plants[0].traits).toEqual({
    seedlings: 7,
    emptyCells: 1,
    cells: 8,
    emergencePct: 87.5,
  });
  expect(measured('tray', []).plants[0].traits.emergencePct).toBeNull();
});

test('tipburn patches are no leaflets, and a person’s own classes count under their names', () => {
  expect(measured('strawberry', [...boxes('leaf_spot', 2), ...boxes('tipburn', 3)]).plants[0].traits).toMatchObject({
    affectedLeaflets: 2,
    tipburnLeaves: 3,
  });
  const classes = [{ name: '穗' }, { name: 'constructor' }];
  expect(measured('custom', boxes('穗', 2), {}, classes).plants[0].traits).toEqual({
    objects: 2,
    穗: 2,
    constructor: 0,
  });
});

test.each([
  ['Tassels per m²', 'tasselsPerM2', undefined],
  ['tassels/m2', 'tasselsPerM2', undefined],
  ['出苗率(%)', 'emergencePct', undefined],
  ['Tassels 2', 'tassels', 2],
  ['height m 2', 'heightCm', 2],
  ['main stem 2', 'mainStemLengthCm', 2],
])('the heading %s', (heading, trait, repeat) => {
  expect(columnOf(heading, {})).toMatchObject({ role: 'reading', trait, repeat });
});

test('the gallery stands a plant up without mirroring it', () => {
  // It grows to the right, and its branch goes up the photo: to the plant's left.
  const stems = [
    [
      [100, 100],
      [600, 100],
    ],
    [
      [100, 100],
      [300, 0],
    ],
  ];
  expect(standing(stems, 10).map((stem) => stem[1])).toEqual([
    [0, 50],
    [-10, 20],
  ]);
});
