// An annotation as a flat list of shapes, and back.
import { BRANCH, isNode, NODE, withoutLinks, type Detection } from '../detection';
import { roundBox, stemBox } from '../geometry/box';
import { mean, round } from '../numbers';
import { MOST_NODES } from '../skeleton/build-skeleton';
import type { Annotation, BoxLabel, Label, SkeletonNode } from './annotation';
import { addNode } from './place-nodes';
import { isForest, plantsOf } from './stems';

const DERIVED = 'stem:';

export const nodeOf = ({
  id,
  cx,
  cy,
  w,
  h,
  angleDeg,
  score,
  parentId = null,
  startsBranch = false,
}: Label): SkeletonNode => ({
  id,
  at: [cx, cy],
  parentId,
  startsBranch,
  box: [w, h, angleDeg],
  ...(score !== undefined && { score }),
});

export const labelOfNode = ({
  id,
  at: [cx, cy],
  box: [w, h, angleDeg],
  score,
  parentId,
  startsBranch,
}: SkeletonNode): Label => ({
  id,
  label: NODE,
  cx,
  cy,
  w,
  h,
  angleDeg,
  score,
  parentId,
  startsBranch,
});

export const boxOf = ({ id, label, cx, cy, w, h, angleDeg, score, stemId }: Label): BoxLabel => ({
  id,
  label,
  cx,
  cy,
  w,
  h,
  angleDeg,
  ...(score !== undefined && { score }),
  ...(stemId !== undefined && { stemId }),
});

/** Numbers shapes in their order. Any links that they had are dropped. */
export const withIds = (shapes: readonly Detection[], prefix = ''): Label[] =>
  shapes.map((shape, index) => ({ ...withoutLinks(shape), id: prefix + index.toString(36) }));

/** Round each stem that has no box of its own. It has the mean score of the stem's nodes, while they all have one. */
function derivedBoxes({ nodes, boxes }: Annotation): Label[] {
  const drawn = new Set(boxes.map(({ stemId }) => stemId));
  return plantsOf(nodes).flatMap((stems) =>
    stems.flatMap((stem) => {
      if (drawn.has(stem.id)) return [];
      const score = round(mean(stem.nodes.map((node) => node.score ?? NaN)), 3);
      const box = roundBox(stemBox(stem.path, stems[0].path));
      return {
        id: DERIVED + stem.id,
        label: BRANCH,
        ...box,
        stemId: stem.id,
        score: Number.isNaN(score) ? undefined : score,
      };
    }),
  );
}

const listed = new WeakMap<Annotation, Label[]>();

/** Stems' boxes, nodes, and then the rest. It is the same list each time for one annotation, as the canvas asks on every frame. */
export function labelsOf(annotation: Annotation): Label[] {
  const labels = listed.get(annotation) ?? [
    ...annotation.boxes.filter(({ stemId }) => stemId),
    ...derivedBoxes(annotation),
    ...annotation.nodes.map(labelOfNode),
    ...annotation.boxes.filter(({ stemId }) => !stemId),
  ];
  listed.set(annotation, labels);
  return labels;
}

export const hasLinks = (shapes: readonly Detection[]): boolean =>
  shapes.some((shape) => isNode(shape) && shape.id !== undefined);

/** From shapes that say how they are linked. A node that says nothing joins as a new one does. Nothing, if the links make no trees. */
export function annotationOfLinks(shapes: readonly Detection[]): Annotation | undefined {
  const newId = (index: number): string => index.toString(36);
  const ids = new Map(
    shapes.flatMap((shape, index) => (isNode(shape) && shape.id !== undefined ? [[shape.id, newId(index)]] : [])),
  );
  const labels = shapes.map((shape, index): Label => ({
    ...shape,
    id: newId(index),
    parentId: shape.parentId ? (ids.get(shape.parentId) ?? '') : null,
    stemId: shape.label === BRANCH ? ids.get(shape.stemId ?? '') : undefined,
  }));
  const isLinked = (index: number): boolean => shapes[index].id !== undefined;
  const nodes = labels.filter((label, index) => isNode(label) && isLinked(index)).map(nodeOf);
  if (nodes.length > ids.size || !isForest(nodes)) return undefined;
  const stemIds = new Set(
    plantsOf(nodes)
      .flat()
      .map(({ id }) => id),
  );
  const boxes = labels
    .filter((label) => !isNode(label))
    .map((box) => boxOf(stemIds.has(box.stemId ?? '') ? box : { ...box, stemId: undefined }));
  const unlinked = labels.filter((label, index) => isNode(label) && !isLinked(index));
  return unlinked
    .slice(0, MOST_NODES)
    .map(nodeOf)
    .reduce<Annotation>(addNode, { nodes: [...nodes, ...unlinked.slice(MOST_NODES).map(nodeOf)], boxes });
}

/** Each link by the places of its ends, and whether it starts a branch: the same for the same skeletons, whatever their ids. */
export const linksOf = ({ nodes }: Annotation): string[] =>
  plantsOf(nodes)
    .flat()
    .flatMap(({ nodes: along }) =>
      along
        .slice(1)
        .map(({ at, startsBranch }, index) =>
          [...[...along[index].at, ...at].map((each) => round(each, 1)), startsBranch].join(),
        ),
    )
    .sort();
