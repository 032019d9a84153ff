// Reads plants and their stems off an annotation's nodes.
import { group, min, sort } from 'd3-array';
import type { Point } from '../geometry/point';
import { sum } from '../numbers';
import type { SkeletonNode } from './annotation';

export interface Stem {
  /** That of its first node of its own. */
  id: string;
  /** From base to tip. A branch starts at its junction, which is its parent's. */
  nodes: SkeletonNode[];
  path: Point[];
  isMain: boolean;
}

export const ownNodes = ({ nodes, isMain }: Stem): SkeletonNode[] => (isMain ? nodes : nodes.slice(1));

/** Each plant's stems: the main stem first, and every branch after its parent. */
export function plantsOf(nodes: readonly SkeletonNode[]): Stem[][] {
  const children = group(nodes, ({ parentId }) => parentId);
  function grow(junction: SkeletonNode | undefined, first: SkeletonNode): Stem {
    const along = junction ? [junction] : [];
    for (
      let node: SkeletonNode | undefined = first;
      node;
      node = children.get(node.id)?.find(({ startsBranch }) => !startsBranch)
    )
      along.push(node);
    return { id: first.id, nodes: along, path: along.map(({ at }) => at), isMain: !junction };
  }
  const plants = (children.get(null) ?? []).filter(({ id }) => children.has(id)).map((root) => [grow(undefined, root)]);
  for (const stems of plants)
    for (const stem of stems)
      for (const node of ownNodes(stem))
        for (const child of children.get(node.id) ?? []) if (child.startsBranch) stems.push(grow(node, child));
  if (plants.length < 2) return plants;
  const places = new Map(nodes.map((node, index) => [node, index]));
  return sort(plants, (stems) => min(stems.flatMap(ownNodes), (node) => places.get(node)));
}

export function looseNodes(nodes: readonly SkeletonNode[]): SkeletonNode[] {
  const parents = new Set(nodes.map(({ parentId }) => parentId));
  return nodes.filter(({ id, parentId }) => parentId === null && !parents.has(id));
}

/** Whether the ids are unique and each node is loose or on exactly one stem: no loop, no missing parent, no stem that forks. */
export function isForest(nodes: readonly SkeletonNode[]): boolean {
  if (new Set(nodes.map(({ id }) => id)).size < nodes.length) return false;
  const plants = plantsOf(nodes);
  const joined = sum(plants.flat().map((stem) => ownNodes(stem).length));
  return plants.every(([main]) => main.nodes.length > 1) && joined + looseNodes(nodes).length === nodes.length;
}
