import { headingDeg, turnDeg, type Point } from '#core/geometry/point';
import { leastBy } from '#core/numbers';

/** A person's choices for one plant, with nodes as numbers. */
export interface Overruling {
  links: [child: number, parent: number][];
  onMainStem?: number;
}

/** Rebuilds stems (main first, branches from their junctions) so that the choices hold and the result is still one tree. */
export function overrule(
  stems: readonly number[][],
  points: readonly Point[],
  { links, onMainStem }: Overruling,
): number[][] {
  const [[base]] = stems;
  const parents = new Map<number, number>();
  const successors = new Map<number, number>();
  stems.forEach((stem, index) => {
    for (let at = 1; at < stem.length; at++) {
      parents.set(stem[at], stem[at - 1]);
      if (index === 0 || at > 1) successors.set(stem[at - 1], stem[at]);
    }
  });
  const pathDown = (node: number): number[] => {
    const path = [node];
    for (let parent = parents.get(node); parent !== undefined; parent = parents.get(parent)) path.push(parent);
    return path;
  };
  const relinked = new Set<number>();
  for (const [child, parent] of links) {
    if (child === base || child === parent) continue;
    const path = pathDown(parent);
    // Hanging a node from its own descendant would close a loop: the nodes between move down to its old parent.
    if (path.includes(child)) {
      const [between, oldParent] = [path[path.indexOf(child) - 1], parents.get(child)];
      if (oldParent === undefined) parents.delete(between);
      else parents.set(between, oldParent);
      relinked.add(between);
    }
    if (parents.get(child) !== parent) relinked.add(child);
    parents.set(child, parent);
  }
  if (onMainStem !== undefined && pathDown(onMainStem).includes(base)) {
    pathDown(onMainStem).forEach((node, at, path) => at > 0 && successors.set(node, path[at - 1]));
  }

  const childrenOf = (node: number): number[] =>
    [...parents].filter(([, parent]) => parent === node).map(([child]) => child);
  const nextOf = (node: number, previous: number | undefined): number | undefined => {
    const children = childrenOf(node);
    const successor = successors.get(node);
    if (successor !== undefined && children.includes(successor)) return successor;
    // A branch from a stem's last node stays a branch, unless a person's link changed things here.
    const heirs = successor === undefined ? children.filter((child) => relinked.has(child)) : children;
    const bend = (child: number): number =>
      previous === undefined
        ? 0
        : turnDeg(headingDeg(points[previous], points[node]), headingDeg(points[node], points[child]));
    return heirs.length > 0 ? leastBy(heirs, bend) : undefined;
  };
  const rebuilt = [[base]];
  for (const stem of rebuilt) {
    for (let at = stem.length - 1; at < stem.length; at++) {
      const next = nextOf(stem[at], stem[at - 1]);
      if (next !== undefined) stem.push(next);
      for (const child of childrenOf(stem[at])) if (child !== next) rebuilt.push([stem[at], child]);
    }
  }
  return rebuilt;
}
