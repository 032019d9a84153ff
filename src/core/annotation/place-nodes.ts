// Where new nodes, and loose nodes in a new box, join a skeleton.
import { sort } from 'd3-array';
import { BRANCH } from '../detection';
import { contains, distanceOutside, endsOf, longSideFirst, toBoxFrame, type Box } from '../geometry/box';
import { chordLength, distanceToSegment, lastOf, segmentLengths } from '../geometry/path';
import { distance, headingDeg, turnDeg, type Point } from '../geometry/point';
import { leastBy } from '../numbers';
import { taperCost } from '../skeleton/build-skeleton';
import type { Annotation, BoxLabel, SkeletonNode } from './annotation';
import { looseNodes, ownNodes, plantsOf, type Stem } from './stems';
import type { Tree } from './tree';
import { withTree } from './tree-operations';

/** A node this far beside a link, as a share of the link's length, still lies on it. */
const BESIDE_LINK = 0.3;
/** One that bends a stem's end by this much, or lies so many of its longest internodes past it, is still its next. */
const MOST_BEND_DEG = 55;
const MOST_INTERNODES = 2.2;
/** Of the plant's height: a box that ends this near a plant is its branch. */
const JUNCTION_REACH = 0.12;

/** The misfit of a node that lies right on a stem. */
export const SQUARELY = 0.3;

interface Placing {
  /** It fits below 1. */
  misfit: number;
  isOnLink: boolean;
  apply: (tree: Tree, id: string) => void;
}

function placingsOn({ nodes, path, isMain }: Stem, at: Point): Placing[] {
  const lengths = segmentLengths(path);
  const onLinks = nodes.slice(1).map((upper, index): Placing => {
    const ends = [path[index], upper.at] as const;
    const isBetween = ends.every((end) => distance(end, at) < lengths[index]);
    return {
      misfit: isBetween ? distanceToSegment(at, ...ends) / (BESIDE_LINK * lengths[index]) : Infinity,
      isOnLink: true,
      apply: (tree, id) => tree.insertBelow(id, upper.id),
    };
  });
  const past = (end: Point, before: Point, apply: Placing['apply']): Placing => ({
    misfit: Math.max(
      turnDeg(headingDeg(before, end), headingDeg(end, at)) / MOST_BEND_DEG,
      (distance(end, at) / (MOST_INTERNODES * Math.max(...lengths))) ** 2,
    ),
    isOnLink: false,
    apply,
  });
  const pastTip = past(lastOf(path), path[path.length - 2], (tree, id) => tree.hang(id, nodes[nodes.length - 1].id));
  return [
    ...onLinks,
    pastTip,
    ...(isMain ? [past(path[0], path[1], (tree, id) => tree.insertBelow(id, nodes[0].id))] : []),
  ];
}

/** Puts a loose node on the link that it lies on, or past the end that it goes on from. Says whether one of `stems` took it. */
export function placeNode(
  tree: Tree,
  id: string,
  stems: readonly Stem[],
  { mostMisfit = 1, onLinkOnly = false } = {},
): boolean {
  const { at } = tree.node(id);
  const placings = stems
    .flatMap((stem) => placingsOn(stem, at))
    .filter(({ misfit, isOnLink }) => misfit < mostMisfit && (isOnLink || !onLinkOnly));
  if (placings.length > 0) leastBy(placings, ({ misfit }) => misfit).apply(tree, id);
  return placings.length > 0;
}

/** Joins loose nodes in a row: to the plant that the row's box starts at, or else as a plant of their own. Says whether it did. */
function joinRow(tree: Tree, loose: readonly SkeletonNode[], box: Box): boolean {
  const row = sort(loose, ({ at }) => toBoxFrame(box, at)[0]);
  const junctions = plantsOf(tree.nodes).flatMap((stems) =>
    endsOf(box).flatMap((end, which) =>
      stems.flatMap(ownNodes).flatMap((node) => {
        const gap = distance(node.at, end) + distanceOutside(box, node.at);
        const isNear = gap < box.h + JUNCTION_REACH * chordLength(stems[0].path);
        // Where both ends lie on the plant, it starts at the lower.
        return isNear ? { node, isReversed: which === 1, cost: gap + distance(end, stems[0].path[0]) / 4 } : [];
      }),
    ),
  );
  const junction = junctions.length > 0 ? leastBy(junctions, ({ cost }) => cost) : undefined;
  if (!junction && row.length < 2) return false;
  if (junction ? junction.isReversed : taperCost(row.map(({ at }) => at)) > 0) row.reverse();
  if (junction) tree.hang(row[0].id, junction.node.id, true);
  else tree.put({ ...row[0], isDoubtfulBase: true });
  for (const [index, { id }] of row.slice(1).entries()) tree.hang(id, row[index].id);
  return true;
}

/** A `branch` box joins the loose nodes in it, and no others: to the stem that it is round, or as a new one. */
export function joinInBox<Edited extends Annotation>(annotation: Edited, box: BoxLabel, onlyId?: string): Edited {
  const loose = looseNodes(annotation.nodes).filter(({ id, at }) => contains(box, at) && id === (onlyId ?? id));
  if (box.label !== BRANCH || loose.length === 0) return annotation;
  let { stemId } = box;
  function join(tree: Tree): void {
    if (stemId === undefined) return void (joinRow(tree, loose, longSideFirst(box)) && (stemId = loose[0].id));
    for (const { id } of loose) {
      const stems = plantsOf(tree.nodes)
        .flat()
        .filter((stem) => ownNodes(stem).some((node) => node.id === stemId));
      placeNode(tree, id, stems, { mostMisfit: Infinity });
    }
  }
  const joined = withTree(annotation, join, ({ id }) => id === box.id);
  const stem = plantsOf(joined.nodes)
    .flat()
    .find((each) => ownNodes(each).some(({ id }) => id === stemId));
  return {
    ...joined,
    boxes: joined.boxes.map((each) => (each.id === box.id && stem ? { ...each, stemId: stem.id } : each)),
  };
}

/** Squarely on a link or past an end, a new node joins that stem. Failing that, a box round it decides, or else it stays loose. */
export function addNode<Edited extends Annotation>(annotation: Edited, node: SkeletonNode): Edited {
  const round = annotation.boxes.filter((box) => box.label === BRANCH && contains(box, node.at));
  const stems = plantsOf(annotation.nodes).flat();
  const empty = round.filter(({ stemId }) => stemId === undefined);
  let isPlaced = false;
  const added = withTree(
    annotation,
    (tree) => {
      tree.put(node);
      isPlaced = placeNode(tree, node.id, stems, { mostMisfit: empty.length > 0 ? SQUARELY : 1 });
    },
    (box) => round.includes(box),
  );
  // A box that a model found says nothing of what a person means by this node.
  const drawn = (empty.length > 0 ? empty : round).filter(({ score }) => score === undefined);
  if (isPlaced || drawn.length === 0) return added;
  const nearest = leastBy(drawn, (box) => distanceToSegment(node.at, ...endsOf(longSideFirst(box))));
  return joinInBox(added, nearest, nearest.stemId && node.id);
}
