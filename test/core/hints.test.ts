import { expect, test } from 'vitest';
import { distanceToSegment } from '#core/geometry/path';
import { decodeDetections, rightWayUp } from '#core/model/decode-detections';
import { BOX_COLUMNS } from '#core/model/description';
import { mergeOpinions } from '#core/model/merge-opinions';
import { buildSkeleton } from '#core/skeleton/build-skeleton';
import { linkChances } from '#core/skeleton/link-chances';
import { skeletonDoubt } from '#core/skeleton/skeleton-doubt';

const node = ([cx, cy], links, beliefs = {}, score = 0.95) => ({
  ...{ label: 'point', cx, cy, w: 8, h: 8, angleDeg: 0, score },
  hints: {
    ...{ parent: [cx - 50, cy], base: 0, onMainStem: 1, tip: 0, junction: 0, ...beliefs },
    links: links.map(([place, chance]) => ({ place, chance })),
  },
});
const MAIN = Array.from({ length: 9 }, (_, index) => [50 * index, 0]);
const mainStem = (junctions) =>
  MAIN.map((place, index) =>
    node(place, [[MAIN[Math.max(0, index - 1)], 1]], {
      base: Number(index === 0),
      tip: Number(index === 8),
      junction: junctions[index] ?? 0,
    }),
  );
const plantWith = (branch, junctions) => {
  const nodes = [...mainStem(junctions), ...branch];
  return { nodes, ...buildSkeleton({ nodes, boxes: [] }) };
};

test('a branch joins the node that the network links it to', () => {
  for (const junction of [MAIN[1], MAIN[2]]) {
    const first = node([160, 40], [[junction, 1]], { parent: [75, 0], onMainStem: 0 });
    const tip = node([230, 70], [[[160, 40], 1]], { parent: [160, 40], onMainStem: 0, tip: 1 });
    const { stems } = plantWith([first, tip], { 1: 0.5, 2: 0.5 });
    expect(stems).toEqual([MAIN, [junction, [160, 40], [230, 70]]]);
  }
});

test('a doubtful parent passes its child on to its own parent', () => {
  const nodes = [node(MAIN[0], [[MAIN[0], 1]]), node(MAIN[1], [[MAIN[0], 1]], {}, 0.25), node(MAIN[2], [[MAIN[1], 1]])];
  expect(linkChances(nodes, 400)[2]).toEqual([0.75, 1, 0]);
});

test('a faint branch is doubted more than a clear one', () => {
  const doubtAt = (sure) => {
    const tip = node([150, 40], [[MAIN[2], 1]], { parent: MAIN[2], onMainStem: 0, tip: 1 }, sure);
    const plant = plantWith([tip], { 2: sure });
    return skeletonDoubt(plant, plant.nodes);
  };
  expect(doubtAt(0.5)).toBeGreaterThan(2 * doubtAt(0.98));
});

test('links are placed in the photo, also from a mirrored look, and two looks share their chances', () => {
  const hints = ['parentX', 'parentY', 'base', 'onMainStem', 'tip', 'junction', 'link0X', 'link0Y', 'link0'];
  const description = { classes: ['point'], columns: [...BOX_COLUMNS, ...hints], thresholds: {}, overlaps: {} };
  const decode = (output) => decodeDetections(output, description, { origin: [5, 0], angleDeg: 0, gain: 2 }, () => 0);
  const row = (y, linkY) => Float32Array.of(50, y, 8, 8, 0, 0.5, 0, 0, y, 0, 1, 0, 0, 20, linkY, 1);
  const [merged] = mergeOpinions(decode(row(30, 10)), decode(rightWayUp(row(70, 60), description, 100)), 5);
  expect(merged.hints.links).toEqual([
    { place: [45, 20], chance: 0.5 },
    { place: [45, 80], chance: 0.5 },
  ]);
});

test('no link crosses bare backdrop, however sure the node beyond it is, and a bent one may follow its stem', () => {
  const tip = node([150, 110], [[MAIN[2], 1]], { parent: MAIN[2], onMainStem: 0, tip: 1 }, 0.98);
  const { nodes } = plantWith([tip], { 2: 0.98 });
  const along = (path) => (place) =>
    Number(path.slice(1).some((end, at) => distanceToSegment(place, path[at], end) < 7));
  const stemsWith = (...paths) =>
    buildSkeleton({ nodes, boxes: [] }, { stemMap: (place) => Math.max(...paths.map((path) => along(path)(place))) })
      .stems;
  expect(stemsWith(MAIN)).toEqual([MAIN]);
  expect(stemsWith(MAIN, [MAIN[2], [127, 20], [146, 46], [150, 110]])).toEqual([MAIN, [MAIN[2], [150, 110]]]);
});
