import { expect, test } from 'vitest';
import { pick } from '#core/review/pick';
import { priorityOf } from '#core/review/priority';
import { NO_MARKS } from '#core/scale/marks';
import { shapesOf, STEMS } from '../support/plants';

test('a node or a small box under a long box is picked first', () => {
  const labels = [
    { id: 'pod', label: 'pod', cx: 400, cy: 300, w: 30, h: 10, angleDeg: 0 },
    ...shapesOf(STEMS).toReversed(),
  ];
  expect(
    [
      [364, 303],
      [405, 300],
      [480, 304],
      [480, 380],
    ].map((place) => pick(labels, place, 9)?.id),
  ).toEqual(['360,300', 'pod', 'stem 100,300 0', undefined]);
});

test('doubts name their reasons, and settled photos rank last', () => {
  const disc = { cx: 0, cy: 0, w: 100, h: 100, angleDeg: 0 };
  const row = (id, values = {}, rest = {}) => ({
    id,
    status: 'predicted',
    correction: {},
    overrules: [],
    byHand: null,
    ...rest,
    task: 'soybean',
    values: {
      kind: 'skeleton',
      marks: { discs: [disc] },
      flags: [],
      meanScore: 0.8,
      plants: [{ heightPx: 1000, stems: 2 }],
      ...values,
    },
  });
  const doubt = (photo, ...others) => priorityOf(photo, [photo, ...others], { task: 'soybean', discCm: 5 });
  const other = row('b', { plants: [{ heightPx: 1250, stems: 3 }] });
  expect(doubt(row('a'))).toMatchObject({ headline: 50, reasons: [] });
  expect(doubt(row('a', { marks: NO_MARKS, meanScore: 0.4 })).reasons).toEqual([
    { kind: 'flag', flag: 'noDisc' },
    { kind: 'lowScores', score: 0.4 },
  ]);
  expect(doubt(row('a'), other).reasons).toEqual([
    { kind: 'photosDisagree', percent: 20 },
    { kind: 'branchesDisagree' },
  ]);
  expect(doubt(row('a'), { ...other, status: 'excluded' }).reasons).toEqual([]);
  expect(doubt(row('a', {}, { byHand: 40 })).reasons).toEqual([{ kind: 'rulerGap', percent: 25 }]);
  const doubted = (chance) => doubt(row('a', { plants: [{ heightPx: 1000, stems: 2, doubt: chance }] }));
  expect([0.1, 0.62].map((chance) => doubted(chance).reasons)).toEqual([[], [{ kind: 'unsureSkeleton', percent: 62 }]]);
  const weights = [0.02, 0.29, 0.31, 0.9].map((chance) => doubted(chance).weight);
  expect(weights).toEqual([...new Set(weights)].sort((a, b) => a - b));
  expect(doubt(row('a', { flags: ['blur'] }, { status: 'accepted' })).weight).toBeLessThan(doubt(row('a')).weight);
});
