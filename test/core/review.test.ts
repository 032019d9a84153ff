import fc from 'fast-check';
import { expect, test } from 'vitest';
import { accept, moved, removed, turned } from '#core/annotation/operations';
import { pick } from '#core/review/pick';
import { priorityOf } from '#core/review/priority';
import { grownStems, labelsOf, STEMS } from '../plants';

const EVIDENCE = { task: 'soybean', width: 4000, height: 4000, prediction: null, review: null, correction: {} };
const sheetOf = (labels) => ({ labels, choices: NO_CHOICES, accepted: false });
const stemsOf = (sheet) => sheetFindings(EVIDENCE, sheet).plants[0].stems;
const sorted = (sheet) => ({ ...sheet, labels: sheet.labels.toSorted((a, b) => a.id.localeCompare(b.id)) });

test('any run of edits can be replayed from its deltas, and undone by their inverses', () => {
  const ids = fc.subarray(labelsOf(STEMS).map(({ id }) => id)).map((some) => new Set(some));
  const operation = fc.oneof(
    ids.map((some) => (sheet) => moved(sheet, some, [3, -2])),
    ids.map((some) => (sheet) => turned(sheet, some, 10)),
    ids.map((some) => (sheet) => removed(sheet, some)),
    fc.uuid().map((id) => (sheet) => added(sheet, [nodeAt([1, 2], 3, id)])),
  );
  fc.assert(
    fc.property(fc.array(operation, { minLength: 1 }), (operations) => {
      let before = sheetOf(labelsOf(STEMS));
      for (const change of operations) {
        const after = change(before);
        expect(applySheetEdit(before, sheetEdit(before, after))).toEqual(after);
        expect(sorted(applySheetEdit(after, sheetEdit(after, before)))).toEqual(sorted(before));
        before = after;
      }
    }),
  );
});

test('an edited prediction becomes a label, and accepting drops those under the slider', () => {
  const sheet = sheetOf(
    ['a', 'b', 'c'].map((id, index) => ({ ...nodeAt([index, 0], 5, id), score: [0.2, 0.3, 0.9][index] })),
  );
  const edited = moved(sheet, new Set(['a']), [1, 1]);
  expect(edited.labels.map(({ score }) => score)).toEqual([undefined, 0.3, 0.9]);
  expect(accept(edited, 0.5)).toEqual({ ...sheetOf([nodeAt([1, 1], 5, 'a'), nodeAt([2, 0], 5, 'c')]), accepted: true });
});

test('accepting a prediction never changes its skeleton, however crowded', () => {
  for (let seed = 0; seed < 30; seed++) {
    const stems = grownStems(seed, seed * 31, { branches: seed % 7, branchAngleDeg: 12 });
    const prediction = {
      ...EVIDENCE,
      disc: 'none',
      flags: [],
      detections: labelsOf(stems),
      plants: [{ stems, podNodes: null }],
    };
    let count = 0;
    expect(
      stemsOf(
        accept(
          sheetOfPrediction({ ...EVIDENCE, prediction }, () => `label ${count++}`),
          0,
        ),
      ),
    ).toEqual(stems);
  }
});

test('accepting keeps a stray node out and plants in their order, which outlasts an edit', () => {
  const smaller = STEMS.map((stem) => stem.map(([x, y]) => [x * 0.9, y + 600]));
  const stray = { label: 'point', cx: 400, cy: 305, w: 10, h: 10, angleDeg: 0 };
  const plants = [smaller, STEMS].map((stems) => ({ stems, podNodes: null }));
  const prediction = {
    ...EVIDENCE,
    disc: 'none',
    flags: [],
    detections: [...labelsOf(STEMS), ...labelsOf(smaller), stray],
    plants,
  };
  let count = 0;
  const sheet = accept(
    sheetOfPrediction({ ...EVIDENCE, prediction }, () => `label ${count++}`),
    0,
  );
  expect(sheetFindings(EVIDENCE, sheet)).toMatchObject({ plants, flags: ['severalPlants', 'strayNodes'] });
  const edited = removed(sheet, new Set([sheet.labels.at(-1).id]));
  expect(sheetFindings(EVIDENCE, edited)).toMatchObject({ plants, flags: ['severalPlants'] });
});

test('traced stems come out as traced, even a branch longer than the main stem', () => {
  const stems = [
    [
      [100, 300],
      [200, 300],
      [300, 300],
      [400, 300],
    ],
    [
      [200, 300],
      [330, 230],
      [460, 190],
      [590, 170],
    ],
  ];
  const nodes = stems.map((stem) => stem.map((place) => nodeAt(place, 8, place.join())));
  const traced = withTracedStem(withTracedStem(sheetOf([]), nodes[0], undefined, 'main'), nodes[1], stems[0], 'branch');
  expect(traced.labels.map(({ label }) => label).sort()).toEqual([
    ...Array(2).fill('branch'),
    ...Array(7).fill('point'),
  ]);
  expect(stemsOf(traced)).toEqual(stems);
  expect(stemsOf(withNode(traced, nodeAt([350, 303], 8, 'missed')))[0]).toEqual(stems[0].toSpliced(3, 0, [350, 303]));
});

test('a node or a small box under a long box is picked first', () => {
  const labels = [
    { id: 'pod', label: 'pod', cx: 400, cy: 300, w: 30, h: 10, angleDeg: 0 },
    ...labelsOf(STEMS).toReversed(),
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
  const row = (id, summary = {}, rest = {}) => ({
    id,
    status: 'predicted',
    correction: {},
    byHand: null,
    ...rest,
    summary: { disc, flags: [], nodeScore: 0.8, plant: { heightPx: 1000, nodes: 12, branches: 1 }, ...summary },
  });
  const doubt = (photo, ...others) => priorityOf(photo, [photo, ...others], { task: 'soybean', discCm: 5 });
  const other = row('b', { plant: { heightPx: 1250, nodes: 12, branches: 2 } });
  expect(doubt(row('a'))).toMatchObject({ headline: 50, reasons: [] });
  expect(doubt(row('a', { disc: 'none', nodeScore: 0.4 })).reasons).toEqual([
    { kind: 'flag', flag: 'noDisc' },
    { kind: 'lowScores', score: 0.4 },
  ]);
  expect(doubt(row('a'), other).reasons).toEqual([
    { kind: 'photosDisagree', percent: 20 },
    { kind: 'branchesDisagree' },
  ]);
  expect(doubt(row('a'), { ...other, status: 'excluded' }).reasons).toEqual([]);
  expect(doubt(row('a', {}, { byHand: 40 })).reasons).toEqual([{ kind: 'rulerGap', percent: 25 }]);
  const doubted = (chance) => doubt(row('a', { plant: { heightPx: 1000, nodes: 12, branches: 1, doubt: chance } }));
  expect([0.1, 0.62].map((chance) => doubted(chance).reasons)).toEqual([[], [{ kind: 'unsureSkeleton', percent: 62 }]]);
  const weights = [0.02, 0.29, 0.31, 0.9].map((chance) => doubted(chance).weight);
  expect(weights).toEqual([...new Set(weights)].sort((a, b) => a - b));
  expect(doubt(row('a', { flags: ['blur'] }, { status: 'accepted' })).weight).toBeLessThan(doubt(row('a')).weight);
});
