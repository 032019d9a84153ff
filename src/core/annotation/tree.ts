import { Problem } from '../problem';
import type { SkeletonNode } from './annotation';

/** A working copy of an annotation's nodes, for one operation. Nodes that it does not change stay the same objects. */
export class Tree {
  private readonly byId: Map<string, SkeletonNode>;
  private readonly childIds = new Map<string | null, Set<string>>();

  constructor(nodes: readonly SkeletonNode[]) {
    this.byId = new Map(nodes.map((node) => [node.id, node]));
    for (const { id, parentId } of nodes) this.idsUnder(parentId).add(id);
  }

  private idsUnder(parentId: string | null): Set<string> {
    const ids = this.childIds.get(parentId) ?? new Set();
    this.childIds.set(parentId, ids);
    return ids;
  }

  get nodes(): SkeletonNode[] {
    return [...this.byId.values()];
  }

  has = (id: string): boolean => this.byId.has(id);

  node(id: string): SkeletonNode {
    const node = this.byId.get(id);
    if (!node) throw new Problem('badCall', { reason: `node ${id}` });
    return node;
  }

  children = (id: string): SkeletonNode[] => [...this.idsUnder(id)].map((each) => this.node(each));
  /** The child that goes on with its stem. */
  next = (id: string): SkeletonNode | undefined => this.children(id).find(({ startsBranch }) => !startsBranch);
  isLoose = (id: string): boolean => this.node(id).parentId === null && this.idsUnder(id).size === 0;

  /** From the node to its root. */
  pathDown(id: string): string[] {
    const path = [];
    for (let at: string | null = id; at !== null; at = this.node(at).parentId) path.push(at);
    return path;
  }

  /** The node and all that grows from it. */
  above(id: string): string[] {
    const ids = [id];
    for (const each of ids) ids.push(...this.idsUnder(each));
    return ids;
  }

  /** A new node comes in loose. */
  put(node: SkeletonNode): void {
    this.byId.set(node.id, this.has(node.id) ? node : { ...node, parentId: null, startsBranch: false });
  }

  /** The model's doubts were of the link, or the root, that it had. */
  hang(id: string, parentId: string | null, startsBranch = false): void {
    const node = this.node(id);
    if (node.parentId === parentId && node.startsBranch === startsBranch) return;
    this.idsUnder(node.parentId).delete(id);
    this.idsUnder(parentId).add(id);
    const { doubt, isDoubtfulBase, linkScore, ...rest } = node;
    this.byId.set(id, { ...rest, parentId, startsBranch });
  }

  /** Makes it go on with its parent's stem. What did so before becomes a branch. */
  carryOn(id: string, parentId: string): void {
    const rival = this.next(parentId);
    if (rival && rival.id !== id) this.hang(rival.id, parentId, true);
    this.hang(id, parentId);
  }

  /** Puts a loose node on the link below another. Below a root, it is the new root. */
  insertBelow(id: string, upperId: string): void {
    const { parentId, startsBranch } = this.node(upperId);
    this.hang(id, parentId, startsBranch);
    this.hang(upperId, id);
  }

  /** Takes a node out of its stem, and joins the two ends. Its branches go to the node below or, from a root, to the one above. */
  loosen(id: string): void {
    const { parentId, startsBranch } = this.node(id);
    const heir = this.next(id) ?? (parentId === null ? this.children(id).at(0) : undefined);
    if (heir) this.hang(heir.id, parentId, startsBranch);
    for (const branch of this.children(id)) this.hang(branch.id, parentId ?? heir?.id ?? null, true);
    this.hang(id, null);
  }

  remove(id: string): void {
    this.loosen(id);
    this.byId.delete(id);
  }

  /** A plant whose main stem has shrunk to its root takes its first branch for one. */
  finish(): SkeletonNode[] {
    for (const { id, parentId } of this.nodes) {
      const first = parentId === null && !this.next(id) && this.children(id).at(0);
      if (first) this.hang(first.id, id);
    }
    return this.nodes;
  }
}
