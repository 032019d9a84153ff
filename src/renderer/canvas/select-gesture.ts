import type { Label, Review } from '#core/annotation/annotation';
import { nodeOf } from '#core/annotation/labels';
import { moved, removed, turned } from '#core/annotation/operations';
import { addNode } from '#core/annotation/place-nodes';
import { splitLink } from '#core/annotation/tree-operations';
import { NODE, POD } from '#core/detection';
import { boxAround, centreOf, cornersOf, distanceOutside } from '#core/geometry/box';
import { headingDeg, subtract } from '#core/geometry/point';
import { measuredPlants } from '#core/measurement';
import { pick, pickLink, pickWithin, REACHES } from '#core/review/pick';
import { reviewIn, select, storedReview, taskIn, toggled, useEditor, visibleLabels } from '../state/editor';
import { editReview } from '../state/history';
import { editTree, newNode, selectBranch, selected } from '../state/label-commands';
import { reveal } from './drawing-gestures';
import type { Gesture, Pointer } from './gesture';
import { paintCaption, strokeEdged, tracePath } from './paint';
import { describeLabel } from './paint-overlay';
import { paintPodNodes } from './paint-skeleton';
import { rehanging, stroking } from './stem-gestures';
import { panBy } from './view';

const labelUnder = ({ place, reach }: Pointer): Label | undefined =>
  pick(visibleLabels(useEditor.getState()), place, reach);

/** Shows the change as the pointer moves, and stores it as one step at the end. */
function editingDrag(change: (review: Review, pointer: Pointer) => Review, onClick?: () => void): Gesture {
  return {
    move: (pointer) =>
      pointer.isDrag && useEditor.setState(({ photo }) => ({ draft: photo && change(storedReview(photo), pointer) })),
    up: (pointer) => (pointer.isDrag ? editReview((review) => change(review, pointer)) : onClick?.()),
  };
}

function moving(start: Pointer, label: Label): Gesture {
  if (!useEditor.getState().selection.has(label.id)) select([label.id]);
  const ids = new Set(selected().map(({ id }) => id));
  return editingDrag(
    (review, { place }) => moved(review, ids, subtract(place, start.place)),
    () => select([label.id]),
  );
}

function turning(start: Pointer, box: Label): Gesture {
  const bearing = ({ place }: Pointer): number => headingDeg(centreOf(box), place);
  return editingDrag((review, pointer) => turned(review, new Set([box.id]), bearing(pointer) - bearing(start)));
}

function marquee(start: Pointer, label: Label | undefined): Gesture {
  let end = start;
  const area = () => boxAround([start.place, end.place], 0);
  return {
    move: (pointer) => (end = pointer),
    up({ isDrag }) {
      const editor = useEditor.getState();
      if (isDrag) select([...editor.selection, ...pickWithin(visibleLabels(editor), area()).map(({ id }) => id)]);
      else if (label) select(toggled(editor.selection, label.id));
    },
    paint(brush, view) {
      tracePath(brush, view, cornersOf(area()));
      brush.closePath();
      strokeEdged(brush, '#ffffff', 1);
    },
  };
}

export function panning(start: Pointer, onClick?: () => void): Gesture {
  let last = start.onScreen;
  return {
    move({ onScreen }) {
      panBy(subtract(onScreen, last));
      last = onScreen;
    },
    up: ({ isDrag }) => isDrag || onClick?.(),
  };
}

/** As in roLabelImg, dragging a selected box with the right button turns it. */
function boxToTurn({ place, reach }: Pointer): Label | undefined {
  const labels = selected();
  return labels.length === 1 && labels[0].label !== NODE && distanceOutside(labels[0], place) <= reach
    ? labels[0]
    : undefined;
}

function linkUnder({ place, reach }: Pointer): ReturnType<typeof pickLink> {
  const editor = useEditor.getState();
  const isHidden = editor.hideAll || editor.hiddenClasses.has(NODE);
  return isHidden ? undefined : pickLink(reviewIn(editor)?.nodes ?? [], place, REACHES.link * reach);
}

function addNodeAt(pointer: Pointer): void {
  const [link, node] = [linkUnder(pointer), nodeOf(newNode(pointer.place))];
  if (link) editTree((tree) => splitLink(tree, link.upper.id, node));
  else editReview((review) => addNode(review, node));
  reveal(NODE);
  select([node.id]);
}

/** The right button: a click deletes a node or a pod, and a drag from a node draws a stem. */
function secondary(pointer: Pointer): Gesture | undefined {
  const [box, label] = [boxToTurn(pointer), labelUnder(pointer)];
  if (box) return turning(pointer, box);
  if (label?.label !== NODE && label?.label !== POD) return undefined;
  const drag = label.label === NODE ? stroking(pointer) : panning(pointer);
  return {
    ...drag,
    up: (end) => (end.isDrag ? drag.up?.(end) : editReview((review) => removed(review, new Set([label.id])))),
  };
}

function primary(pointer: Pointer): Gesture {
  const label = labelUnder(pointer);
  if (pointer.adds) return marquee(pointer, label);
  if (label?.label === NODE) return moving(pointer, label);
  if (pointer.isDouble && taskIn(useEditor.getState()).kind === 'skeleton') return { up: () => addNodeAt(pointer) };
  // A selected box is in hand, whatever lies under it.
  const link = label && useEditor.getState().selection.has(label.id) ? undefined : linkUnder(pointer);
  if (link) return rehanging(link.upper, () => selectBranch(link.stem.id));
  return label ? moving(pointer, label) : panning(pointer, () => select([]));
}

export function selectGesture(): Gesture {
  let drag: Gesture | undefined;
  let hover: { label: Label; pointer: Pointer } | undefined;
  return {
    claimsSecondary: (pointer) => secondary(pointer) !== undefined,
    down(pointer) {
      hover = undefined;
      drag = pointer.isSecondary ? secondary(pointer) : primary(pointer);
    },
    move(pointer) {
      if (drag) return drag.move?.(pointer);
      const label = labelUnder(pointer);
      hover = label && { label, pointer };
    },
    up(pointer) {
      drag?.up?.(pointer);
      drag = undefined;
    },
    paint(brush, view) {
      drag?.paint?.(brush, view);
      if (hover?.label.label === POD)
        paintPodNodes(brush, view, measuredPlants(useEditor.getState().measurement), [hover.label]);
      if (hover) paintCaption(brush, hover.pointer.onScreen, describeLabel(hover.label));
    },
  };
}
