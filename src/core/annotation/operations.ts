// What a person can do to selected shapes, be they nodes or boxes.
import { BRANCH, isNode, withoutLinks } from '../detection';
import type { Box } from '../geometry/box';
import type { Point } from '../geometry/point';
import { MOST_NODES } from '../skeleton/build-skeleton';
import type { Annotation, BoxLabel, Label, Review } from './annotation';
import { boxOf, labelOfNode, labelsOf, nodeOf } from './labels';
import { addNode, joinInBox } from './place-nodes';
import { plantsOf } from './stems';
import type { Tree } from './tree';
import { withTree } from './tree-operations';

type Ids = ReadonlySet<string>;

/** As a person's own. */
function confirmed<Scored extends { score?: number; linkScore?: number }>(shape: Scored): Scored {
  if (shape.score === undefined) return shape;
  const { score, linkScore, ...rest } = shape;
  return rest as Scored;
}

export const addBox = <Edited extends Annotation>(annotation: Edited, box: BoxLabel): Edited =>
  joinInBox({ ...annotation, boxes: [...annotation.boxes, box] }, box);

/** Adds shapes as a person would draw them: the nodes, and then the boxes. */
export function withShapes<Edited extends Annotation>(annotation: Edited, labels: readonly Label[]): Edited {
  const nodes = labels.filter(isNode).map(nodeOf);
  const isBranch = ({ label }: Label): boolean => label === BRANCH;
  const others = labels.filter((label) => !isNode(label) && !isBranch(label)).map(boxOf);
  const placed = nodes
    .slice(0, MOST_NODES)
    .reduce(addNode, together(annotation, { nodes: nodes.slice(MOST_NODES), boxes: others }));
  return labels.filter(isBranch).map(boxOf).reduce(addBox, placed);
}

function without<Edited extends Annotation>(annotation: Edited, ids: Ids): Edited {
  const boxes = annotation.boxes.filter(({ id }) => !ids.has(id));
  return withTree({ ...annotation, boxes }, (tree) => [...ids].filter(tree.has).forEach((id) => tree.remove(id)));
}

/** A deleted node's stem closes up. Deleting a stem's box leaves its nodes, and those of its branches, loose. */
export function removed<Edited extends Annotation>(annotation: Edited, ids: Ids): Edited {
  const stemIds = labelsOf(annotation).flatMap(({ id, stemId }) => (ids.has(id) && stemId) || []);
  const loosened = withTree(annotation, (tree) =>
    stemIds.flatMap((id) => tree.above(id)).forEach((id) => tree.hang(id, null)),
  );
  return without(loosened, ids);
}

/** Whatever a person changes becomes their own label, a stem's derived box too. */
export function reshaped<Edited extends Annotation>(
  annotation: Edited,
  ids: Ids,
  change: (label: Label) => Partial<Box>,
): Edited {
  const labels = labelsOf(annotation)
    .filter(({ id }) => ids.has(id))
    .map((label) => confirmed({ ...label, ...change(label) }));
  const nodeIds = new Set(annotation.nodes.map(({ id }) => id));
  const boxes = new Map(annotation.boxes.map((box) => [box.id, box]));
  const changed = labels.filter(({ id }) => !nodeIds.has(id)).map(boxOf);
  for (const box of changed) boxes.set(box.id, box);
  function moveNodes(tree: Tree): void {
    for (const { id, cx, cy } of labels) if (tree.has(id)) tree.put(confirmed({ ...tree.node(id), at: [cx, cy] }));
  }
  const edited = withTree({ ...annotation, boxes: [...boxes.values()] }, moveNodes, ({ id }) => ids.has(id));
  return changed.length === 1 ? joinInBox(edited, changed[0]) : edited;
}

export const moved = <Edited extends Annotation>(annotation: Edited, ids: Ids, [dx, dy]: Point): Edited =>
  reshaped(annotation, ids, ({ cx, cy }) => ({ cx: cx + dx, cy: cy + dy }));

export const turned = <Edited extends Annotation>(annotation: Edited, ids: Ids, byDeg: number): Edited =>
  reshaped(annotation, ids, ({ angleDeg }) => ({ angleDeg: (angleDeg + byDeg + 360) % 360 }));

/** In a task with skeletons, a shape that becomes a `point` joins as a new node does. */
export function relabelled<Edited extends Annotation>(
  annotation: Edited,
  ids: Ids,
  label: string,
  hasNodes: boolean,
  newId: () => string,
): Edited {
  const shapes = labelsOf(annotation).filter((shape) => ids.has(shape.id) && shape.label !== label);
  return shapes
    .map((shape) => confirmed({ ...withoutLinks(shape), id: shape.stemId ? newId() : shape.id, label }))
    .reduce(
      (edited, shape) => (hasNodes && isNode(shape) ? addNode(edited, nodeOf(shape)) : addBox(edited, boxOf(shape))),
      without(annotation, new Set(shapes.map(({ id }) => id))),
    );
}

/** Copies of the selected shapes, with new ids. Nodes keep the links among them. */
export function copyOf(annotation: Annotation, ids: Ids, [dx, dy]: Point, newId: () => string): Annotation {
  const renamed = new Map(labelsOf(annotation).flatMap(({ id }) => (ids.has(id) ? [[id, newId()]] : [])));
  const { nodes } = without(annotation, new Set(annotation.nodes.flatMap(({ id }) => (ids.has(id) ? [] : id))));
  const stemIds = new Set(
    plantsOf(nodes)
      .flat()
      .map(({ id }) => id),
  );
  const nodeIds = new Set(nodes.map(({ id }) => id));
  const copy = (label: Label): Label =>
    confirmed({
      ...label,
      id: renamed.get(label.id) ?? '',
      cx: label.cx + dx,
      cy: label.cy + dy,
      parentId: renamed.get(label.parentId ?? ''),
      stemId: stemIds.has(label.stemId ?? '') ? renamed.get(label.stemId ?? '') : undefined,
    });
  return {
    nodes: nodes.map((node) => nodeOf(copy(labelOfNode(node)))),
    boxes: labelsOf(annotation)
      .filter(({ id }) => ids.has(id) && !nodeIds.has(id))
      .map((box) => boxOf(copy(box))),
  };
}

export const together = <Edited extends Annotation>(annotation: Edited, { nodes, boxes }: Annotation): Edited => ({
  ...annotation,
  nodes: [...annotation.nodes, ...nodes],
  boxes: [...annotation.boxes, ...boxes],
});

const isShown = ({ score }: { score?: number }, minScore: number): boolean => score === undefined || score >= minScore;

/** Without the predictions that the score slider hides. */
export function shownPart<Edited extends Annotation>(annotation: Edited, minScore: number): Edited {
  const hidden = [...annotation.nodes, ...annotation.boxes].filter((shape) => !isShown(shape, minScore));
  return hidden.length > 0 ? without(annotation, new Set(hidden.map(({ id }) => id))) : annotation;
}

export function accept({ nodes, boxes }: Annotation): Review {
  return { nodes: nodes.map(confirmed), boxes: boxes.map(confirmed), accepted: true };
}
