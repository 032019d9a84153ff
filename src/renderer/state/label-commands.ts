import { NOTHING, type Annotation, type Label, type Review } from '#core/annotation/annotation';
import { copyOf, moved, relabelled, removed, together, turned } from '#core/annotation/operations';
import { plantsOf } from '#core/annotation/stems';
import { Tree } from '#core/annotation/tree';
import { chooseMainStem, reroot, withTree } from '#core/annotation/tree-operations';
import { NODE } from '#core/detection';
import { chordLength } from '#core/geometry/path';
import type { Point } from '#core/geometry/point';
import { measuredPlants } from '#core/measurement';
import { rejoined } from '#core/skeleton/propose-tree';
import { reviewIn, select, selectedLabels, taskIn, useEditor } from './editor';
import { editReview } from './history';

/** A node's box, as a share of the plant's height. */
const NODE_SIDE = 0.02;
/** Of the photo's long side, so that a copy does not hide behind its original. */
const COPY_SHIFT = 0.01;

let clipboard: { photoId?: string; from: Annotation; ids: ReadonlySet<string> } | undefined;

export const newId = (): string => crypto.randomUUID();
export const selected = (): Label[] => selectedLabels(useEditor.getState());
const selectedIds = (): Set<string> => new Set(selected().map(({ id }) => id));
const annotationNow = (): Annotation => reviewIn(useEditor.getState()) ?? NOTHING;
export const canPaste = (): boolean => clipboard !== undefined;

function photoSide(): number {
  const { photo } = useEditor.getState();
  return photo ? Math.max(photo.width, photo.height) : 0;
}

/** Of the first plant, or a guess where there is none yet. */
export function heightPx(): number {
  const main = measuredPlants(useEditor.getState().measurement).at(0)?.stems[0];
  return main ? chordLength(main) : photoSide() / 2;
}

export function newNode([cx, cy]: Point): Label {
  const side = NODE_SIDE * heightPx();
  return { id: newId(), label: NODE, cx, cy, w: side, h: side, angleDeg: 0 };
}

function editSelected(change: (review: Review, ids: ReadonlySet<string>) => Review): void {
  const ids = selectedIds();
  if (ids.size > 0) editReview((review) => change(review, ids));
}

export const deleteSelected = (): void => editSelected(removed);
export const nudgeSelected = (by: Point): void => editSelected((review, ids) => moved(review, ids, by));
export const turnSelected = (byDeg: number): void => editSelected((review, ids) => turned(review, ids, byDeg));

/** Relabels what is selected, and makes it the class of the next box. */
export function chooseClass(label: string): void {
  const hasNodes = taskIn(useEditor.getState()).kind === 'skeleton';
  if (label !== NODE) useEditor.setState({ boxClass: label });
  if (selected().some((each) => each.label !== label))
    editSelected((review, ids) => relabelled(review, ids, label, hasNodes, newId));
}

export function copySelected(): void {
  clipboard = { photoId: useEditor.getState().photo?.id, from: annotationNow(), ids: selectedIds() };
}

function addCopies(from: Annotation, ids: ReadonlySet<string>, shift: number): void {
  const copies = copyOf(from, ids, [shift, shift], newId);
  editReview((review) => together(review, copies));
  select([...copies.nodes, ...copies.boxes].map(({ id }) => id));
}

/** On another photo, copies land where the originals were. */
export const paste = (): void =>
  clipboard &&
  addCopies(
    clipboard.from,
    clipboard.ids,
    clipboard.photoId === useEditor.getState().photo?.id ? COPY_SHIFT * photoSide() : 0,
  );
export const duplicateSelected = (): void => addCopies(annotationNow(), selectedIds(), COPY_SHIFT * photoSide());

/** The one selected node, or the lowest of a selected branch. */
export function selectedNode(): Label | undefined {
  const [labels, ids] = [selected(), selectedIds()];
  const lowest = labels.filter(({ parentId }) => !ids.has(parentId ?? ''));
  return lowest.length === 1 && lowest[0].parentId !== undefined ? lowest[0] : undefined;
}

export const selectBranch = (firstId: string): void => select(new Tree(annotationNow().nodes).above(firstId));

/** The selected node, or the tip of the stem in the selected branch box. */
export function selectedStemNode(): string | undefined {
  const labels = selected();
  if (labels.length !== 1 || labels[0].stemId === undefined) return selectedNode()?.id;
  return plantsOf(annotationNow().nodes)
    .flat()
    .find(({ id }) => id === labels[0].stemId)
    ?.nodes.at(-1)?.id;
}

export const editTree = (change: (tree: Tree) => void): void => editReview((review) => withTree(review, change));

export function setBase(): void {
  const node = selectedNode();
  if (node) editTree((tree) => reroot(tree, node.id));
}

export function setMainStem(): void {
  const id = selectedStemNode();
  if (id) editTree((tree) => chooseMainStem(tree, id));
}

export const rejoin = (): void => editReview(rejoined);
