import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { NOTHING } from '#core/annotation/annotation';
import { reviewDelta, withDelta } from '#core/annotation/edits';
import { annotationOfLinks, labelsOf, nodeOf, withIds } from '#core/annotation/labels';
import { accept, addBox, copyOf, moved, relabelled, removed, shownPart, together } from '#core/annotation/operations';
import { addNode } from '#core/annotation/place-nodes';
import { isForest, looseNodes, plantsOf } from '#core/annotation/stems';
import { layStem, nodesOnStroke } from '#core/annotation/stroke';
import { Tree } from '#core/annotation/tree';
import { chooseMainStem, relink, reroot, splitLink, traceStem, withTree } from '#core/annotation/tree-operations';
import { skeletonsChangedBy } from '#core/dataset/changed-skeletons';
import { LAYOUTS } from '#core/dataset/layout';
import { isNode } from '#core/detection';
import { SET_FORMATS, TREE_FORMATS } from '#core/formats/label-file';
import { readLabelFile } from '#core/formats/read-labels';
import { stemBox } from '#core/geometry/box';
import { add } from '#core/geometry/point';
import { annotationOfStems, proposeTree, rejoined } from '#core/skeleton/propose-tree';
import { SOYBEAN } from '#core/tasks/skeleton-task';
import { grownStems, shapesOf, STEMS, stemsOf, treeOf } from '../support/plants';

const [MAIN, UP, DOWN] = STEMS;
const newNode = (at, id = at.join()) => ({ id, at, parentId: null, startsBranch: false, box: [8, 8, 0] });
const only = (...ids) => new Set(ids);
const PLANT = treeOf(STEMS);
const edited = (change, annotation = PLANT) => stemsOf(withTree(annotation, change))[0];
const counter = () => {
  let count = 0;
  return () => `new ${count++}`;
};

/** Two drawn plants, crowded or not, each stem with a box that was drawn round it. */
const plantsArbitrary = fc
  .tuple(fc.nat(500), fc.nat(6), fc.integer({ min: 10, max: 60 }))
  .map(([seed, branches, branchAngleDeg]) => {
    const plants = [
      grownStems(seed, seed * 7, { branches, branchAngleDeg }),
      grownStems(seed + 1, seed * 7 + 180).map((stem) => stem.map(([x, y]) => [x + 3000, y])),
    ];
    return {
      ...annotationOfStems(
        withIds(plants.flatMap(shapesOf)),
        plants.map((stems) => ({ stems })),
      ),
      accepted: false,
    };
  });

const offset = fc.tuple(fc.integer({ min: -90, max: 90 }), fc.integer({ min: -90, max: 90 }));
/** Each names one or two nodes. Those that re-route a stem may also change the nodes along it, and their children. */
const OPERATIONS = {
  move: (review, { id }, _, by) => moved(review, only(id), by),
  remove: (review, { id }) => removed(review, only(id)),
  add: (review, { at }, _, by, newId) => addNode(review, newNode(add(at, by), newId())),
  relink: (review, a, b) => withTree(review, (tree) => relink(tree, a.id, b.id)),
  reroot: (review, { id }) => withTree(review, (tree) => reroot(tree, id)),
  mainStem: (review, { id }) => withTree(review, (tree) => chooseMainStem(tree, id)),
  trace: (review, a, b, by, newId) =>
    withTree(review, (tree) => traceStem(tree, [a, newNode(add(a.at, by), newId()), ...(a === b ? [] : [b])])),
  split: (review, { id, at, parentId }, _, __, newId) =>
    withTree(review, (tree) => parentId && splitLink(tree, id, newNode(add(at, [3, 3]), newId()))),
  box: (review, a, b, _, newId) =>
    addBox(review, { id: newId(), label: 'branch', ...stemBox([a.at, b.at], [a.at, b.at]), h: 60 }),
  unbox: (review, { id }) => removed(review, only(labelsOf(review).find(({ stemId }) => stemId === id)?.id)),
  copy: (review, a, b, by, newId) => together(review, copyOf(review, only(a.id, b.id, a.parentId), by, newId)),
  relabel: (review, { id }, _, __, newId) => relabelled(review, only(id), 'pod', true, newId),
};
const step = fc.tuple(fc.constantFrom(...Object.keys(OPERATIONS)), fc.nat(), fc.nat(), offset);

function* runOf(start, steps) {
  const newId = counter();
  let before = start;
  for (const [name, first, second, by] of steps) {
    const [a, b] = [first, second].map((pick) => before.nodes[pick % before.nodes.length]);
    const after = OPERATIONS[name](before, a, b, by, newId);
    yield { name, a, b, before, after };
    before = after;
  }
}

describe('any run of edits on drawn plants', () => {
  const forAll = (check) =>
    fc.assert(
      fc.property(plantsArbitrary, fc.array(step, { minLength: 5, maxLength: 15 }), (start, steps) => {
        for (const each of runOf(start, steps)) check(each);
      }),
      { numRuns: 250 },
    );

  test('leaves trees, and each drawn box on a stem or on none', () =>
    forAll(({ after }) => {
      expect(isForest(after.nodes)).toBe(true);
      const stemIds = plantsOf(after.nodes)
        .flat()
        .map(({ id }) => id);
      expect(after.boxes.filter(({ stemId }) => stemId && !stemIds.includes(stemId))).toEqual([]);
      expect(new Set(labelsOf(after).map(({ id }) => id)).size).toBe(labelsOf(after).length);
    }));

  test('changes only the nodes that an operation names, and those next to them', () =>
    forAll(({ name, a, b, before, after }) => {
      const tree = new Tree(before.nodes);
      const now = new Map(after.nodes.map((node) => [node.id, node]));
      const changed = before.nodes.filter((node) => now.get(node.id) !== node);
      const withChildren = (ids) => ids.flatMap((id) => [id, ...tree.children(id).map((child) => child.id)]);
      const mainOf = ({ id }) =>
        plantsOf(before.nodes)
          .find(([main]) => main.id === tree.pathDown(id).at(-1))?.[0]
          .nodes.map((node) => node.id) ?? [];
      // A plant that loses its main stem takes a branch for one.
      const heirs = (id) => withChildren([tree.node(id).parentId ?? id]);
      const named = {
        move: () => [a.id],
        remove: () => [...withChildren([a.id]), ...heirs(a.id)],
        relabel: () => [...withChildren([a.id]), ...heirs(a.id)],
        add: () =>
          [
            ...after.nodes.filter(({ parentId }) => parentId === after.nodes.at(-1).id),
            ...looseNodes(before.nodes),
          ].map(({ id }) => id),
        relink: () => [...withChildren([a.id, ...tree.pathDown(b.id)]), ...heirs(a.id)],
        mainStem: () => withChildren(tree.pathDown(a.id)),
        reroot: () =>
          withChildren([
            ...tree.pathDown(a.id),
            ...(tree.isLoose(a.id)
              ? plantsOf(before.nodes).flatMap(([main]) => main.nodes.map(({ id }) => id))
              : mainOf(a)),
          ]),
        trace: () => [...withChildren([...tree.pathDown(a.id), ...tree.pathDown(b.id)]), ...heirs(b.id)],
        split: () => [a.id],
        box: () => looseNodes(before.nodes).map(({ id }) => id),
        unbox: () => tree.above(a.id),
        copy: () => [],
      }[name]();
      expect(
        changed.filter(({ id }) => !named.includes(id)),
        name,
      ).toEqual([]);
      expect(changed.filter(({ id, at }) => now.get(id)?.at !== at && id !== a.id)).toEqual([]);
    }));

  test('is replayed by its deltas, and undone exactly by their inverses', () =>
    forAll(({ before, after }) => {
      const stored = (value) => JSON.parse(JSON.stringify(value));
      expect(withDelta(stored(before), stored(reviewDelta(before, after)))).toEqual(after);
      expect(withDelta(stored(after), stored(reviewDelta(after, before)))).toEqual(before);
    }));

  test.each(TREE_FORMATS)('keeps every link through %s', (format) =>
    fc.assert(
      fc.property(plantsArbitrary, fc.array(step, { maxLength: 10 }), (start, steps) => {
        const annotation = [...runOf(start, steps)].at(-1)?.after ?? start;
        const labels = { name: 'a.jpg', size: { width: 8000, height: 8000 }, shapes: labelsOf(annotation) };
        const text = LAYOUTS[format].write(
          SET_FORMATS.includes(format) ? [labels] : labels,
          ['point', 'branch', 'pod'],
          {},
        );
        const again = SOYBEAN.annotate(readLabelFile(text).photos[0].shapes);
        const shapeOf = ({ nodes }) =>
          nodes.map(({ parentId, startsBranch }) => [nodes.findIndex(({ id }) => id === parentId), startsBranch]);
        expect(shapeOf(again)).toEqual(shapeOf(annotation));
        expect(SOYBEAN.resultOf(again, labels.size).flags).toEqual(
          SOYBEAN.resultOf(annotation, labels.size).flags.filter((flag) => flag !== 'doubtfulBase'),
        );
      }),
      { numRuns: 30 },
    ),
  );
});

describe('a skeleton does not move by itself', () => {
  test('a node below the first, made the base, is one more node', () => {
    const added = addNode(PLANT, newNode([30, 305]));
    expect(edited((tree) => reroot(tree, '30,305'), added)).toEqual([[[30, 305], ...MAIN], UP, DOWN]);
  });

  test('so is one too far off to join by itself', () => {
    const added = addNode(PLANT, newNode([90, 420]));
    expect(stemsOf(added)).toEqual([STEMS]);
    expect(edited((tree) => reroot(tree, '90,420'), added)[0]).toEqual([[90, 420], ...MAIN]);
  });

  test('a node one internode past a tip makes the stem longer, and one on a link splits it', () => {
    const added = [
      [680, 310],
      [400, 304],
      [235, 262],
    ]
      .map((at) => newNode(at))
      .reduce(addNode, PLANT);
    expect(stemsOf(added)).toEqual([
      [[...MAIN.toSpliced(4, 0, [400, 304]), [680, 310]], UP.toSpliced(1, 0, [235, 262]), DOWN],
    ]);
  });

  test('deleting a branch’s tip shortens it, deleting its only node removes it, and deleting a junction moves it down', () => {
    expect(stemsOf(removed(PLANT, only('340,160')))).toEqual([[MAIN, UP.slice(0, 2), DOWN]]);
    expect(stemsOf(removed(PLANT, only('340,160', '270,230')))).toEqual([[MAIN, DOWN]]);
    expect(stemsOf(removed(PLANT, only('280,300')))).toEqual([[MAIN.toSpliced(2, 1), UP, DOWN.with(0, MAIN[1])]]);
  });

  test('a re-linked branch takes its nodes along, and a re-linked node of the main stem stays on it', () => {
    expect(edited((tree) => relink(tree, '280,400', '360,300'))).toEqual([MAIN, UP, DOWN.with(0, MAIN[3])]);
    expect(edited((tree) => relink(tree, '520,300', '360,300'))).toEqual([
      MAIN.toSpliced(4, 1),
      UP,
      DOWN,
      MAIN.slice(3, 5),
    ]);
    expect(edited((tree) => relink(tree, '520,300', '600,300'))[0].slice(-3)).toEqual([MAIN[4], MAIN[6], MAIN[5]]);
  });

  test('a stem that was traced from tip to base turns round, and a base higher up leaves the nodes below it loose', () => {
    const backwards = withTree(NOTHING, (tree) =>
      traceStem(
        tree,
        MAIN.toReversed().map((at) => newNode(at)),
      ),
    );
    expect(edited((tree) => reroot(tree, '100,300'), backwards)).toEqual([MAIN]);
    const higher = withTree(PLANT, (tree) => reroot(tree, '200,300'));
    expect([stemsOf(higher), looseNodes(higher.nodes)]).toMatchObject([
      [[MAIN.slice(1), UP, DOWN]],
      [{ id: '100,300' }],
    ]);
  });

  test('a branch that is chosen as the main stem makes the old one a branch', () => {
    expect(edited((tree) => chooseMainStem(tree, '270,230'))).toEqual([[MAIN[0], ...UP], MAIN.slice(1), DOWN]);
  });

  test('traced stems come out as traced, and tracing a stem again passes by a false node', () => {
    const trace = (annotation, stem) =>
      withTree(annotation, (tree) =>
        traceStem(
          tree,
          stem.map((at) => newNode(at)),
        ),
      );
    expect(stemsOf(STEMS.reduce(trace, NOTHING))).toEqual([STEMS]);
    expect(stemsOf(trace(PLANT, [MAIN[3], MAIN[5]]))).toEqual([[MAIN.toSpliced(4, 1), UP, DOWN]]);
  });
});

describe('roLabelImg’s way', () => {
  const [nodes, boxes] = [shapesOf(STEMS).filter(isNode), shapesOf(STEMS).filter((shape) => !isNode(shape))];

  test('a box round loose nodes joins those and no others, whether the points or the boxes come first', () => {
    const pointsFirst = boxes.reduce(addBox, nodes.map(nodeOf).reduce(addNode, NOTHING));
    const boxesFirst = nodes.map(nodeOf).reduce(addNode, boxes.reduce(addBox, NOTHING));
    for (const annotation of [pointsFirst, boxesFirst]) {
      expect(stemsOf(annotation)).toEqual([STEMS]);
      expect(labelsOf(annotation).filter((shape) => !isNode(shape))).toMatchObject(boxes);
    }
  });

  test('a drawn box keeps its corners until its own stem is edited', () => {
    const loose = boxes.map((box) => ({ ...box, h: box.h + 20 }));
    const nudged = moved(proposeTree([...nodes, ...loose]), only('340,160'), [1, 0]);
    expect(nudged.boxes).toMatchObject([loose[0], loose[2]]);
    expect(labelsOf(nudged).find(({ stemId }) => stemId === '270,230').h).toBeLessThan(loose[1].h - 15);
  });

  test('deleting a stem’s box leaves its nodes loose, and Rejoin joins them again', () => {
    const unboxed = removed(PLANT, only('stem:270,230'));
    expect([stemsOf(unboxed), looseNodes(unboxed.nodes).length]).toEqual([[[MAIN, DOWN]], 2]);
    expect(stemsOf(rejoined(unboxed))).toEqual([STEMS]);
  });
});

test('an edited prediction becomes a label, and accepting drops those under the slider and closes the gap', () => {
  const scored = {
    ...PLANT,
    nodes: PLANT.nodes.map((node) => ({ ...node, score: ['440,300', '520,300'].includes(node.id) ? 0.2 : 0.9 })),
  };
  const accepted = accept(shownPart(moved(scored, only('440,300'), [0, 0]), 0.5));
  expect(stemsOf(accepted)).toEqual([[MAIN.toSpliced(5, 1), UP, DOWN]]);
  expect(labelsOf(accepted).filter(({ score }) => score !== undefined)).toEqual([]);
});

test('links that another tool has broken are searched for again, and a format with none counts the skeletons that it changes', () => {
  const shapes = labelsOf(PLANT).filter(({ id }) => id !== '440,300');
  expect([annotationOfLinks(shapes), stemsOf(SOYBEAN.annotate(shapes))]).toEqual([
    undefined,
    [[MAIN.toSpliced(4, 1), UP, DOWN]],
  ]);
  const odd = withTree(PLANT, (tree) => relink(tree, '600,300', '280,400'));
  expect(
    [
      [PLANT, 'dota'],
      [odd, 'dota'],
      [odd, 'coco'],
    ].map(([annotation, format]) => skeletonsChangedBy(format, annotation)),
  ).toEqual([0, 1, 0]);
});

describe('a stroke', () => {
  const stroked = (path, candidates = [], annotation = PLANT) => {
    const stops = nodesOnStroke(annotation.nodes, { path, reach: 6, candidates });
    return edited(
      (tree) =>
        layStem(
          tree,
          stops.map((stop) => (stop.id ? stop : newNode(stop))),
        ),
      annotation,
    );
  };

  test('from a tip grows its stem, from the base lengthens the plant, and from any other node starts a branch', () => {
    expect(
      stroked([
        [601, 301],
        [660, 310],
      ]),
    ).toEqual([[...MAIN, [660, 310]], UP, DOWN]);
    expect(
      stroked([
        [100, 300],
        [40, 310],
      ]),
    ).toEqual([[[40, 310], ...MAIN], UP, DOWN]);
    expect(
      stroked([
        [440, 300],
        [500, 380],
      ]),
    ).toEqual([MAIN, UP, DOWN, [MAIN[4], [500, 380]]]);
  });

  test('takes the weak candidates on it, and no node of a stem that it only crosses', () => {
    const path = [
      [360, 300],
      [270, 230],
      [180, 160],
    ];
    expect(
      stroked(path, [
        [225, 197],
        [315, 262],
        [300, 200],
      ]),
    ).toEqual([MAIN, UP, DOWN, [MAIN[3], [315, 262], [225, 197], [180, 160]]]);
  });

  test('along a stem that is right changes nothing, either way', () => {
    for (const stem of STEMS) for (const path of [stem, stem.toReversed()]) expect(stroked(path)).toEqual(STEMS);
  });

  test('from a missed branch’s tip gives what it does from its foot', () => {
    for (const foot of [MAIN[4], [480, 300]]) {
      const path = [foot, [500, 380]];
      expect(stroked(path.toReversed())).toEqual(stroked(path));
      expect(stroked(path)).toHaveLength(4);
    }
  });

  test('from a branch’s tip to the main stem leaves the main stem as it is', () => {
    expect(stroked([UP.at(-1), MAIN[5]])[0]).toEqual(MAIN);
  });
});
