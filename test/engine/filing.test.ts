import { expect, test } from 'vitest';
import { namePattern, suggestPattern } from '#core/sheets/name-pattern';
import { placesInRow, specimenPositions } from '#core/traits/bench-order';
import { usePattern } from '../../src/main/engine/store/filing';
import { addPhoto, photoRows } from '../../src/main/engine/store/photos';
import { storePlan } from '../../src/main/engine/store/plan';
import { plantRows, storeReading } from '../../src/main/engine/store/plants';
import { Project } from '../../src/main/engine/store/project';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();
const planned = (name, facts = {}) => ({
  ...{ name, site: '', year: '', block: '', plot: '', variety: '', isCheck: false, readings: [] },
  ...facts,
});

function projectWith(...paths) {
  const project = Project.create(scratch());
  for (const [index, path] of paths.entries())
    addPhoto(project.db, { name: path, path }, { hash: String(index), format: 'jpeg', width: 9, height: 9 });
  return project;
}

test.each([
  ['{plant}_*', '/card/A_B_1.JPG', { plant: 'A_B' }],
  ['{plant}_*.jpg', '/card/Ｐ１_2.jpg', { plant: 'P1' }],
  ['{plant} (*)', '/card/P1.5 (2).jpg', { plant: 'P1.5' }],
  ['{variety}/{block}-{plant}', 'D:\\考种\\中黄13\\II-04.png', { variety: '中黄13', block: 'II', plant: '04' }],
  ['{plant}_*', '/my_card/P1.jpg', undefined],
])('%s reads %s', (pattern, path, parts) => {
  expect(namePattern(pattern)(path)).toEqual(parts);
});

test.each(['', '*', '{name}_*', '{plant}{block}', '{plant}_{plant}', '{plant', '{plant}_*_*_*_*_*_*'])(
  'the pattern “%s” is refused',
  (pattern) => expect(() => namePattern(pattern)).toThrow('namePattern'),
);

test('a pattern is offered for views of plants, and not for a camera’s running numbers', () => {
  expect(suggestPattern(['P1_1', 'P1_2', 'P2_1', 'P2_2', 'label'])).toBe('{plant}_*');
  expect(suggestPattern(['7 (1)', '7 (2)', '8 (1)', '8 (2)', '8 (3)'])).toBe('{plant} (*)');
  expect(suggestPattern(['IMG_0001', 'IMG_0002', 'IMG_0003'])).toBeUndefined();
  expect(suggestPattern(Array.from({ length: 9 }, (_, index) => `plant_${index}`))).toBeUndefined();
});

test('a pattern groups and places photos, keeps what was typed, and can be taken back', () => {
  const { db } = projectWith('/x/A_1_7_a.jpg', '/x/A_1_7_b.jpg', '/x/B_1_7_a.jpg', '/x/other.jpg');
  storeReading(db, { plantId: photoRows(db)[1].plantId, trait: 'heightCm', repeat: 1, value: 70 });
  usePattern(db, '{variety}_{block}_{plant}_*');
  expect(plantRows(db)).toMatchObject([
    { name: 'other', photos: 1 },
    { name: '1-A-7', variety: 'A', place: ['1'], photos: 2, readings: [{ value: 70 }] },
    { name: '1-B-7', variety: 'B', photos: 1 },
  ]);
  usePattern(db, '');
  expect(plantRows(db).map(({ name }) => name)).toEqual(['other', 'A_1_7_a', 'A_1_7_b', 'B_1_7_a']);
  expect(plantRows(db).flatMap(({ readings }) => readings)).toHaveLength(1);
});

test('a sheet that adds the site to a plan’s plants makes no second ones, and another site does', () => {
  const project = projectWith();
  storePlan(project, [planned('1', { block: 'I', plot: '101', variety: 'A' })]);
  storePlan(project, [planned('1', { site: 'Harbin', year: '2026' })]);
  storePlan(project, [planned('1', { site: 'Jinan', block: 'I', variety: 'B' })]);
  expect(plantRows(project.db)).toMatchObject([
    { variety: 'A', place: ['Harbin', '2026', 'I', '101'] },
    { variety: 'B', place: ['Jinan', 'I'] },
  ]);
});

test('plants in one photo go by their row, and none is named if one is missing', () => {
  const lying = (y) => ({
    stems: [
      [
        [0, y],
        [900, y + 20],
      ],
    ],
  });
  const places = placesInRow([lying(500), lying(100), lying(300)]);
  expect(specimenPositions(places, 3)).toEqual([2, 0, 1]);
  expect(specimenPositions(places, 4)).toEqual([-1, -1, -1]);
  expect(specimenPositions(places, 1)).toEqual([0, -1, -1]);
});
