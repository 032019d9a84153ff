// COCO and labelme files carry the skeleton in each shape's `attributes`, which their own tools keep or pass over.
import type { Detection, TreeLinks } from '../detection';
import { objectOf } from './json';

/** Nothing, for a shape that is no part of a skeleton. Nodes are numbered from 1 in each photo. */
export function treeAttributes(shapes: readonly Detection[]): (shape: Detection) => object | undefined {
  const numbers = new Map(
    shapes.filter(({ parentId }) => parentId !== undefined).map(({ id }, index) => [id, index + 1]),
  );
  return ({ id, parentId, startsBranch, stemId }) => {
    if (parentId !== undefined)
      return {
        node: numbers.get(id),
        parent: parentId === null ? 0 : numbers.get(parentId),
        starts_branch: startsBranch,
      };
    return stemId === undefined ? undefined : { stem: numbers.get(stemId) };
  };
}

/** Other tools may have turned the values into text. */
export function linksIn(attributes: unknown): Partial<TreeLinks> {
  const { node, parent, starts_branch: startsBranch, stem } = objectOf(attributes);
  const idOf = (value: unknown): string | undefined => (Number(value) > 0 ? String(Number(value)) : undefined);
  if (idOf(stem)) return { stemId: idOf(stem) };
  return idOf(node) && parent !== undefined
    ? { id: idOf(node), parentId: idOf(parent) ?? null, startsBranch: startsBranch === true || startsBranch === 'true' }
    : {};
}
