import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mean } from '#core/numbers';
import { scoreSkeleton } from '#core/scoring/skeleton-score';
import { buildSkeleton } from '#core/skeleton/build-skeleton';
import { detectionAreaSearch } from '#core/skeleton/detection-area-search';
import { nodesAndBoxes, splitIntoPlants } from '#core/skeleton/detections';
import { SOYBEAN } from '#core/tasks/skeleton-task';
import { grownStems, shapesOf, STEMS } from '../support/plants';

const build = (labels, options) => buildSkeleton(nodesAndBoxes(labels), options);
const buildPublished = (labels) => detectionAreaSearch(nodesAndBoxes(labels), build(labels).stems[0]);

function expectOneTree({ stems, strays }, nodeCount) {
  const seen = new Set([stems[0][0].join()]);
  for (const stem of stems) {
    expect(seen).toContain(stem[0].join());
    expect(stem.length).toBeGreaterThan(1);
    for (const node of stem.slice(1)) {
      expect(seen).not.toContain(node.join());
      seen.add(node.join());
    }
  }
  expect(seen.size + strays.length).toBe(nodeCount);
}

describe('the default search', () => {
  test('finds main stem, base and junctions from boxes and points in any order', () => {
    fc.assert(
      fc.property(fc.shuffledSubarray(shapesOf(STEMS), { minLength: 14 }), (labels) => {
        expect(build(labels)).toMatchObject({ stems: STEMS, strays: [], emptyBoxes: [], baseIsDoubtful: false });
      }),
    );
  });

  test('beats the published search on drawn plants at any angle', () => {
    const plants = Array.from({ length: 40 }, (_, seed) => grownStems(seed, seed * 47, { branches: 1 + (seed % 5) }));
    const linkF1 = (search) => mean(plants.map((stems) => scoreSkeleton(search(shapesOf(stems)).stems, stems).linkF1));
    expect(linkF1(build)).toBeGreaterThan(0.95);
    expect(linkF1(buildPublished)).toBeLessThan(linkF1(build) - 0.05);
  });

  test('gives one tree whatever the labels and the base', () => {
    const place = fc.tuple(fc.integer({ min: 0, max: 500 }), fc.integer({ min: 0, max: 500 }));
    const clutter = fc.uniqueArray(place, { minLength: 2, maxLength: 25, selector: String });
    const boxes = fc.array(fc.tuple(place, fc.integer({ min: 0, max: 400 }), fc.integer({ min: 0, max: 180 })), {
      maxLength: 5,
    });
    fc.assert(
      fc.property(clutter, boxes, fc.nat(50), (places, shapes, base) => {
        const nodes = places.map(([cx, cy], id) => ({ id: `n${id}`, label: 'point', cx, cy, w: 8, h: 8, angleDeg: 0 }));
        const branches = shapes.map(([[cx, cy], w, angleDeg]) => ({ label: 'branch', cx, cy, w, h: 30, angleDeg }));
        const skeleton = build([...nodes, ...branches], { base: nodes[base] });
        if (skeleton) expectOneTree(skeleton, nodes.length);
      }),
      { numRuns: 300 },
    );
  });

  test('doubts the base of an unbranched plant, unless the picture tells', () => {
    const labels = shapesOf([STEMS[0]]);
    expect(build(labels).baseIsDoubtful).toBe(true);
    expect(build(labels, { growthDeg: 10 })).toMatchObject({ stems: [STEMS[0]], baseIsDoubtful: false });
    expect(build(labels, { growthDeg: 170 }).stems).toEqual([STEMS[0].toReversed()]);
  });

  test('leaves out a node far from every stem, and a box with no nodes', () => {
    const far = { label: 'point', cx: 620, cy: 700, w: 10, h: 10, angleDeg: 0 };
    const empty = { label: 'branch', cx: 520, cy: 180, w: 150, h: 16, angleDeg: 135 };
    expect(build([...shapesOf(STEMS), far, empty])).toMatchObject({ stems: STEMS, strays: [far], emptyBoxes: [empty] });
  });

  test('joins points that have no box', () => {
    expect(
      build(
        shapesOf([STEMS[0]]).filter(({ label }) => label === 'point'),
        { growthDeg: 0 },
      ).stems,
    ).toEqual([STEMS[0]]);
  });

  test('leaves far more nodes than a plant has loose, with a flag', () => {
    const nodes = Array.from({ length: 1001 }, (_, cx) => ({ label: 'point', cx, cy: 0, w: 1, h: 1, angleDeg: 0 }));
    expect(SOYBEAN.resultOf(SOYBEAN.annotate(nodes), {})).toMatchObject({ plants: [], flags: ['tooManyShapes'] });
  });
});

test('the published search puts a node in every box that holds it, and counts the detections', () => {
  const wide = shapesOf(STEMS).map((label) => (label.id.endsWith(' 0') ? { ...label, h: 160 } : label));
  const { stems, published } = buildPublished(wide);
  expect(stems[0]).toContainEqual([270, 230]);
  expect(stems.filter((stem) => stem.some((node) => node.join() === '270,230'))).toHaveLength(2);
  expect(published).toEqual({ heightPx: 500, nodes: 11, stems: 3 });
});

test('labels of two plants side by side are told apart', () => {
  const other = STEMS.map((stem) => stem.map(([x, y]) => [x * 0.9, y + 420]));
  expect(
    splitIntoPlants(nodesAndBoxes([...shapesOf(other), ...shapesOf(STEMS)])).map((parts) => buildSkeleton(parts).stems),
  ).toEqual([STEMS, other]);
});

test('scores pair nodes within 2% of the height', () => {
  const found = [[[109, 300], [200, 311], ...STEMS[0].slice(2)]];
  expect(scoreSkeleton(found, [STEMS[0]])).toEqual({
    nodeF1: 6 / 7,
    linkF1: 4 / 6,
    heightError: 0.018,
    nodeCountError: 0,
    branchCountError: 0,
    rightMainStem: true,
  });
  expect(scoreSkeleton([], STEMS)).toMatchObject({ nodeF1: 0, heightError: 1, rightMainStem: false });
});
