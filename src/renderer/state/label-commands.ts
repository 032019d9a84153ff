import { BRANCH, NODE } from '../../core/detection';
import { centreOf, stemBox } from '../../core/geometry/box';
import { intersectionOverUnion } from '../../core/geometry/overlap';
import { chordLength, lastOf, type Path } from '../../core/geometry/path';
import type { Point } from '../../core/geometry/point';
import { leastBy } from '../../core/numbers';
import { confirmed } from '../../core/review/edits';
import { added, changed, chosen, moved, nodeAt, removed, turned } from '../../core/review/label-operations';
import { pickNode } from '../../core/review/pick';
import { NO_CHOICES, type Label, type Sheet } from '../../core/review/review';
import { select, selectedLabels, sheetOf, useEditor } from './editor';
import { editSheet } from './history';

/** A node's box, as a share of the plant's height. */
const NODE_SIDE = 0.02;
/** Of the photo's long side, so that a copy does not hide behind its original. */
const COPY_SHIFT = 0.01;

let clipboard: { photoId?: string; labels: Label[] } = { labels: [] };

export const newId = (): string => crypto.randomUUID();
export const selected = (): Label[] => selectedLabels(useEditor.getState());
export const mainStem = (): Path | undefined => useEditor.getState().measurement?.plants.at(0)?.stems[0];
export const canPaste = (): boolean => clipboard.labels.length > 0;

function photoSide(): number {
  const { photo } = useEditor.getState();
  return photo ? Math.max(photo.width, photo.height) : 0;
}

export function newNode(place: Point): Label {
  const main = mainStem();
  return nodeAt(place, NODE_SIDE * (main ? chordLength(main) : photoSide() / 2), newId());
}

function editSelected(change: (sheet: Sheet, ids: ReadonlySet<string>) => Sheet): void {
  const ids = new Set(selected().map(({ id }) => id));
  if (ids.size > 0) editSheet((sheet) => change(sheet, ids));
}

export const deleteSelected = (): void => editSelected(removed);
export const nudgeSelected = (by: Point): void => editSelected((sheet, ids) => moved(sheet, ids, by));
export const turnSelected = (byDeg: number): void => editSelected((sheet, ids) => turned(sheet, ids, byDeg));

/** Relabels what is selected, and makes it the class of the next box. */
export function chooseClass(label: string): void {
  if (label !== NODE) useEditor.setState({ boxClass: label });
  if (selected().some((each) => each.label !== label))
    editSelected((sheet, ids) => changed(sheet, ids, () => ({ label })));
}

export function copySelected(): void {
  clipboard = { photoId: useEditor.getState().photo?.id, labels: selected() };
}

function addCopies(labels: readonly Label[], shift: number): void {
  const copies = labels.map((label) => ({
    ...confirmed(label),
    id: newId(),
    cx: label.cx + shift,
    cy: label.cy + shift,
  }));
  editSheet((sheet) => added(sheet, copies));
  select(copies.map(({ id }) => id));
}

/** On another photo, copies land where the originals were. */
export const paste = (): void =>
  addCopies(clipboard.labels, clipboard.photoId === useEditor.getState().photo?.id ? COPY_SHIFT * photoSide() : 0);
export const duplicateSelected = (): void => addCopies(selected(), COPY_SHIFT * photoSide());

export function selectedNode(): Label | undefined {
  const labels = selected();
  return labels.length === 1 && labels[0].label === NODE ? labels[0] : undefined;
}

/** The selected node, or the tip of the stem in the selected branch box. */
export function selectedStemNode(): Label | undefined {
  const editor = useEditor.getState();
  const labels = selected();
  const stems = editor.measurement?.plants.flatMap((plant) => plant.stems) ?? [];
  if (labels.length !== 1 || labels[0].label !== BRANCH || stems.length === 0) return selectedNode();
  const stem = leastBy(stems, (each) => -intersectionOverUnion(stemBox(each, stems[0]), labels[0]));
  return pickNode(sheetOf(editor)?.labels ?? [], lastOf(stem), 0.1);
}

/** A choice replaces the earlier one for the same plant, and leaves those for other plants. */
function chooseNode(kind: 'bases' | 'onMainStem', node: Label | undefined): void {
  if (!node) return;
  const plants = useEditor.getState().measurement?.plants ?? [];
  const plantOf = (label: Label): number =>
    plants.findIndex(({ stems }) => stems.flat().some((place) => place.join() === centreOf(label).join()));
  editSheet((sheet) => {
    const others = sheet.labels.filter(
      (label) => plants.length > 1 && sheet.choices[kind].includes(label.id) && plantOf(label) !== plantOf(node),
    );
    return chosen(sheet, { [kind]: [...others.map(({ id }) => id), node.id] });
  });
}

export const setBase = (): void => chooseNode('bases', selectedNode());
export const setMainStem = (): void => chooseNode('onMainStem', selectedStemNode());
export const resetChoices = (): void => editSheet((sheet) => chosen(sheet, NO_CHOICES));
