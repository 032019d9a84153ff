import { expect, test } from 'vitest';
import { withoutLinks } from '#core/detection';
import { measure } from '#core/measurement';
import { marksOfDisc } from '#core/scale/marks';
import { SOYBEAN } from '#core/tasks/skeleton-task';
import { DEFAULT_PROTOCOL, soybeanTraits, whyMissing } from '#core/traits/soybean-traits';
import { shapesOf, STEMS } from '../support/plants';

const SIZE = { width: 800, height: 600 };
const pod = (cx, cy) => ({ label: 'pod', cx, cy, w: 10, h: 40, angleDeg: 0 });
const findings = (labels, disc = 'none', size = SIZE) =>
  SOYBEAN.resultOf(SOYBEAN.annotate(labels.map(withoutLinks)), { ...size, marks: marksOfDisc(disc) });

test('every trait of a known plant', () => {
  const labels = [...shapesOf(STEMS), pod(440, 325), pod(440, 275), pod(340, 135), pod(750, 60)];
  expect(measure(findings(labels), { pxPerCm: 10 }, DEFAULT_PROTOCOL).plants[0].traits).toEqual({
    heightCm: 50,
    nodes: 11,
    stems: 3,
    branches: 2,
    mainStemNodes: 7,
    mainStemLengthCm: 50,
    internodeLengthsCm: [10, 8, 8, 8, 8, 8],
    meanInternodeCm: 8.33,
    branchLengthsCm: [19.8, 20],
    branchAnglesDeg: [45, 90],
    meanBranchAngleDeg: 67.5,
    plantType: 'open',
    pods: 3,
    lowestPodHeightCm: 27.78,
    effectiveBranches: 1,
    heightPx: 500,
    mainStemLengthPx: 500,
    internodeLengthsPx: [100, 80, 80, 80, 80, 80],
    branchLengthsPx: [198, 200],
  });
});

test('height is straight, and length follows the stem', () => {
  const traits = soybeanTraits(
    {
      stems: [
        [
          [0, 0],
          [30, 40],
          [60, 0],
        ],
      ],
      podNodes: null,
    },
    10,
    DEFAULT_PROTOCOL,
  );
  expect([traits.heightCm, traits.mainStemLengthCm]).toEqual([6, 10]);
});

test('a branch’s angle is taken over 5 cm, or 8% of the height with no scale', () => {
  const angleAt = (pxPerCm) =>
    soybeanTraits({ stems: STEMS, podNodes: null }, pxPerCm, DEFAULT_PROTOCOL).branchAnglesDeg[1];
  expect([angleAt(null), angleAt(20), angleAt(40)]).toEqual([90, 90, 71.6]);
});

test('the protocol decides the cotyledon node and the plant type, whose limits are both semi-open', () => {
  const under = (protocol) =>
    soybeanTraits({ stems: STEMS.slice(0, 2), podNodes: null }, 10, { ...DEFAULT_PROTOCOL, ...protocol });
  expect(under({ countCotyledonNode: false })).toMatchObject({ mainStemNodes: 6, nodes: 9 });
  const types = [
    [45, 60],
    [15, 45],
    [46, 60],
    [15, 44],
  ].map((plantTypeLimitsDeg) => under({ plantTypeLimitsDeg }).plantType);
  expect(types).toEqual(['semi-open', 'semi-open', 'compact', 'open']);
});

test('zero, not measured and not applicable differ', () => {
  const [unlabelled, podless] = [null, []].map((podNodes) =>
    soybeanTraits({ stems: [STEMS[0]], podNodes }, 10, DEFAULT_PROTOCOL),
  );
  expect(unlabelled).toMatchObject({ pods: null, effectiveBranches: null, branches: 0, meanBranchAngleDeg: null });
  expect(podless).toMatchObject({ pods: 0, effectiveBranches: 0, lowestPodHeightCm: null });
  expect([
    whyMissing('lowestPodHeightCm', unlabelled),
    whyMissing('lowestPodHeightCm', podless),
    whyMissing('plantType', podless),
  ]).toEqual(['notMeasured', 'notApplicable', 'notApplicable']);
});

test('a scale is never guessed, and a tilted disc gives its long axis', () => {
  const disc = { cx: 700, cy: 100, w: 100, h: 90, angleDeg: 20 };
  const scaled = (found, source) => measure(findings(shapesOf(STEMS), found), source, DEFAULT_PROTOCOL);
  expect(scaled('none', { discCm: 5 })).toMatchObject({
    pxPerCm: null,
    flags: ['noDisc'],
    plants: [{ traits: { heightCm: null, heightPx: 500 } }],
  });
  expect(scaled('several', { discCm: 5 })).toMatchObject({ pxPerCm: null, flags: ['severalDiscs'] });
  expect(scaled({ ...disc, h: 100 }, {})).toMatchObject({ pxPerCm: null, flags: ['noDiscDiameter'] });
  expect(scaled(disc, { discCm: 5 })).toMatchObject({ pxPerCm: 20, flags: ['tiltedCamera'] });
});

test('a plant at the photo’s edge, and no plant, are flagged', () => {
  expect(findings(shapesOf(STEMS), 'none', { width: 603, height: 600 }).flags).toEqual(['cutByFrame']);
  expect(findings([]).flags).toEqual(['noPlant']);
});
