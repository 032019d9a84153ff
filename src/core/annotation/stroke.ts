// A stroke along a stem: which nodes it takes, and what that does to the tree.
import { least, sort } from 'd3-array';
import { distanceToSegment, lastOf, pathLength, pointAlong, segmentLengths, type Path } from '../geometry/path';
import { distance, headingDeg, turnDeg, type Point } from '../geometry/point';
import { leastBy, sum } from '../numbers';
import type { SkeletonNode } from './annotation';
import { placeNode, SQUARELY } from './place-nodes';
import { ownNodes, plantsOf, type Stem } from './stems';
import { Tree } from './tree';
import { isOnMainStem, traceStem } from './tree-operations';

export interface Stroke {
  /** In the direction that it was drawn. */
  path: Path;
  /** A node this near the path lies on it. */
  reach: number;
  /** Where the model saw a node too faintly to keep it. */
  candidates: readonly Point[];
}

/** A stem that meets the stroke more steeply than this only crosses it. */
const CROSSING_DEG = 35;
/** In reaches: two places nearer than this are one node, and an end of the stroke takes a node from this far. */
const SAME_PLACE = 1.5;
/** From the cotyledon node, a stem this far from the main stem's heading is no branch: it makes the plant longer. */
const DOWNWARDS_DEG = 120;

/** Where the path comes nearest to a place: how near, how far along, and heading which way. */
function passing(path: Path, place: Point): { gap: number; along: number; deg: number } {
  const lengths = segmentLengths(path);
  const gapAt = (index: number): number => distanceToSegment(place, path[index], path[index + 1]);
  const at = leastBy([...lengths.keys()], gapAt);
  const along = sum(lengths.slice(0, at)) + distance(path[at], place);
  // A hand wavers from one pointer event to the next.
  const span = pathLength(path) / 20;
  return {
    gap: gapAt(at),
    along,
    deg: headingDeg(pointAlong(path, Math.max(0, along - span)), pointAlong(path, along + span)),
  };
}

/** In its order, each as a node that is there or as the place of a new one. */
export function nodesOnStroke(
  nodes: readonly SkeletonNode[],
  { path, reach, candidates }: Stroke,
): (SkeletonNode | Point)[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const placeOf = (stop: SkeletonNode | Point): Point => ('id' in stop ? stop.at : stop);
  const nearest = <Stop extends SkeletonNode | Point>(stops: readonly Stop[], place: Point): Stop | undefined =>
    least(
      stops.filter((stop) => distance(placeOf(stop), place) <= SAME_PLACE * reach),
      (stop) => distance(placeOf(stop), place),
    );
  const [first, last] = [path[0], lastOf(path)].map((end) => nearest(nodes, end) ?? nearest(candidates, end) ?? end);
  if (distance(placeOf(first), placeOf(last)) <= reach) return [];

  function isCrossed({ id, at, parentId }: SkeletonNode): boolean {
    const neighbours = nodes.filter((other) => other.parentId === id).concat(byId.get(parentId ?? '') ?? []);
    const { deg } = passing(path, at);
    return (
      neighbours.length > 0 &&
      neighbours.every((other) => Math.abs(turnDeg(deg, headingDeg(at, other.at)) - 90) < 90 - CROSSING_DEG)
    );
  }
  const isOnPath = (place: Point): boolean => passing(path, place).gap <= reach;
  const between: (SkeletonNode | Point)[] = nodes.filter(
    (node) => node !== first && node !== last && isOnPath(node.at) && !isCrossed(node),
  );
  for (const place of candidates)
    if (isOnPath(place) && !nearest([...nodes, ...between, first, last], place)) between.push(place);
  return [first, ...sort(between, (stop) => passing(path, placeOf(stop)).along), last];
}

/** A new node that lies between two others becomes a junction there. */
function putOnLink(tree: Tree, node: SkeletonNode, stems: readonly Stem[]): void {
  if (tree.has(node.id)) return;
  tree.put(node);
  placeNode(tree, node.id, stems, { mostMisfit: SQUARELY, onLinkOnly: true });
}

/** Whether it was drawn from the tip: down a stem, onto one from the open, or from a branch's tip to the main stem. */
function isBackwards(before: Tree, nodes: readonly SkeletonNode[], stems: readonly Stem[]): boolean {
  const tree = new Tree(before.nodes);
  const [first, last] = [nodes[0], nodes[nodes.length - 1]];
  for (const end of [first, last]) putOnLink(tree, end, stems);
  if (tree.isLoose(last.id)) return false;
  if (tree.pathDown(first.id).includes(last.id)) return true;
  if (tree.node(last.id).parentId === null) return false;
  const branch = isOnMainStem(tree, last.id)
    ? stems.find((stem) => !stem.isMain && stem.nodes.at(-1)?.id === first.id)
    : undefined;
  const ofBranch = new Set(branch && ownNodes(branch).map(({ id }) => id));
  return nodes.slice(0, -1).every(({ id }) => !tree.has(id) || tree.isLoose(id) || ofBranch.has(id));
}

/** Lays a stem through these nodes, from whichever end is its foot. */
export function layStem(tree: Tree, drawn: readonly SkeletonNode[]): void {
  const stems = plantsOf(tree.nodes).flat();
  const nodes = isBackwards(tree, drawn, stems) ? drawn.toReversed() : drawn;
  const [first, second] = nodes;
  putOnLink(tree, first, stems);
  const main = stems.find(({ id, isMain }) => isMain && id === first.id)?.path;
  const isDownwards = main && turnDeg(headingDeg(main[0], main[1]), headingDeg(first.at, second.at)) > DOWNWARDS_DEG;
  if (!isDownwards || nodes.slice(1).some(({ id }) => tree.has(id) && !tree.isLoose(id))) return traceStem(tree, nodes);
  for (const [index, node] of nodes.slice(1).entries()) {
    if (!tree.has(node.id)) tree.put(node);
    tree.insertBelow(node.id, nodes[index].id);
  }
}
