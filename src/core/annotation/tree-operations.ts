// What a person can do to a skeleton. Each changes the nodes that it names and their next neighbours, and searches for nothing.
import { distance } from '../geometry/point';
import { leastBy } from '../numbers';
import type { Annotation, BoxLabel, SkeletonNode } from './annotation';
import { ownNodes, plantsOf } from './stems';
import { Tree } from './tree';

/**
 * Changes an annotation's tree. A box that was drawn round a stem goes once that stem has changed, and a derived one takes its
 * place; `keeps` spares some.
 */
export function withTree<Edited extends Annotation>(
  annotation: Edited,
  change: (tree: Tree) => void,
  keeps: (box: BoxLabel) => boolean = () => false,
): Edited {
  const tree = new Tree(annotation.nodes);
  change(tree);
  const nodes = tree.finish();
  const [before, after] = [annotation.nodes, nodes].map((each) => plantsOf(each).flat());
  const stemsBefore = new Map(before.map((stem) => [stem.id, stem]));
  const stemOfNode = new Map(after.flatMap((stem) => ownNodes(stem).map(({ id }) => [id, stem] as const)));
  const boxes = annotation.boxes.flatMap((box) => {
    if (box.stemId === undefined) return box;
    const stem = stemOfNode.get(box.stemId);
    if (stem?.id === box.stemId && stem.path.join() === stemsBefore.get(box.stemId)?.path.join()) return box;
    return stem && keeps(box) ? { ...box, stemId: stem.id } : [];
  });
  return { ...annotation, nodes, boxes };
}

/** Makes the way from the root to this node the main stem, which goes on from there as the node's own stem did. */
export function chooseMainStem(tree: Tree, id: string): void {
  const path = tree.pathDown(id);
  for (const [at, parentId] of path.slice(1).entries()) tree.carryOn(path[at], parentId);
}

/** Hanging a node from one that grows out of it would close a loop, so the nodes between first move down to its place. */
function makeRoomFor(tree: Tree, id: string, parentId: string): void {
  const path = tree.pathDown(parentId);
  if (!path.includes(id)) return;
  const { parentId: below, startsBranch } = tree.node(id);
  tree.hang(path[path.indexOf(id) - 1], below, startsBranch);
}

export const isOnMainStem = (tree: Tree, id: string): boolean =>
  tree.pathDown(id).every((each) => !tree.node(each).startsBranch);

/**
 * Says that a node grows out of another, and takes along all that grows from it. From a tip it goes on with that stem, and from
 * any other node it starts a branch. A node of the main stem stays on it, so the height stays as it is.
 */
export function relink(tree: Tree, id: string, parentId: string): void {
  const node = tree.node(id);
  if (id === parentId || node.parentId === parentId) return;
  if (tree.isLoose(parentId) && !tree.isLoose(id)) return tree.insertBelow(parentId, id);
  const isSamePlant = tree.pathDown(id).at(-1) === tree.pathDown(parentId).at(-1);
  const staysMain = isSamePlant && isOnMainStem(tree, id);
  makeRoomFor(tree, id, parentId);
  tree.hang(id, parentId, tree.next(parentId) !== undefined);
  if (staysMain) chooseMainStem(tree, id);
}

/** Makes a node the cotyledon node. The main stem runs from it to the farther of its two ends; what lay beyond it comes loose. */
export function reroot(tree: Tree, id: string): void {
  const { at } = tree.node(id);
  const mains = plantsOf(tree.nodes).map(([main]) => main.nodes);
  const ends = mains.flatMap((main) => [main[0], main[main.length - 1]]);
  if (tree.isLoose(id) && ends.length > 0) {
    const nearest = leastBy(ends, (end) => distance(end.at, at));
    if (nearest.parentId === null) tree.insertBelow(id, nearest.id);
    else tree.hang(id, nearest.id);
  }
  const rootId = tree.pathDown(id).at(-1);
  const main = plantsOf(tree.nodes)
    .find(([stem]) => stem.id === rootId)?.[0]
    .nodes.map((node) => node.id);
  if (!main) return;
  const gapTo = (end: string): number => distance(tree.node(end).at, at);
  if (gapTo(main[0]) > gapTo(main[main.length - 1])) main.reverse();
  for (const beyond of main.slice(0, Math.max(0, main.indexOf(id)))) tree.loosen(beyond);
  const path = tree.pathDown(id);
  tree.hang(id, null);
  for (const [index, upper] of path.slice(1).entries())
    tree.hang(upper, path[index], tree.next(path[index]) !== undefined);
  chooseMainStem(tree, main[main.length - 1]);
  const { isDoubtfulBase, ...root } = tree.node(id);
  if (isDoubtfulBase) tree.put(root);
}

/**
 * Lays a stem through nodes, old or new, from base to tip. It is a branch of the stem that it starts on, unless it starts at
 * that stem's tip or runs along it. Nodes of that stem that it passes by come loose.
 */
export function traceStem(tree: Tree, nodes: readonly SkeletonNode[]): void {
  for (const node of nodes) if (!tree.has(node.id)) tree.put(node);
  const ids = nodes.map(({ id }) => id);
  const ahead: string[] = [];
  for (let node = tree.next(ids[0]); node; node = tree.next(node.id)) ahead.push(node.id);
  const reached = ahead.findLastIndex((id) => ids.includes(id));
  for (const id of ahead.slice(0, Math.max(0, reached))) if (!ids.includes(id)) tree.loosen(id);
  const wasMain = ids.filter((id) => !tree.isLoose(id) && isOnMainStem(tree, id));
  for (const [index, id] of ids.slice(1).entries()) {
    makeRoomFor(tree, id, ids[index]);
    if (index === 0 && ahead.length > 0 && reached < 0) tree.hang(id, ids[0], true);
    else tree.carryOn(id, ids[index]);
  }
  if (wasMain.includes(ids[ids.length - 1])) chooseMainStem(tree, ids[ids.length - 1]);
}

/** Puts a new node on the link below another. */
export function splitLink(tree: Tree, upperId: string, node: SkeletonNode): void {
  tree.put(node);
  tree.insertBelow(node.id, upperId);
}

/** Whether a link can be dragged onto that node: not onto anything that grows from it. */
export const canRehang = (tree: Tree, id: string, parentId: string): boolean =>
  tree.node(id).parentId !== parentId && !tree.pathDown(parentId).includes(id);
