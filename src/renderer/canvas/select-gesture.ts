import type { Label, Review } from '#core/annotation/annotation';
import { moved, turned } from '#core/annotation/operations';
import { NODE } from '#core/detection';
import { boxAround, centreOf, cornersOf, distanceOutside } from '#core/geometry/box';
import { headingDeg, subtract } from '#core/geometry/point';
import { pick, pickWithin } from '#core/review/pick';
import { select, storedReview, toggled, useEditor, visibleLabels } from '../state/editor';
import { editReview } from '../state/history';
import { selected } from '../state/label-commands';
import type { Gesture, Pointer } from './gesture';
import { paintCaption, strokeEdged, tracePath } from './paint';
import { describeLabel } from './paint-overlay';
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

export function selectGesture(): Gesture {
  let drag: Gesture | undefined;
  let hover: { label: Label; pointer: Pointer } | undefined;
  return {
    claimsSecondary: (pointer) => boxToTurn(pointer) !== undefined,
    down(pointer) {
      const label = pointer.isSecondary ? boxToTurn(pointer) : labelUnder(pointer);
      hover = undefined;
      if (pointer.adds) drag = marquee(pointer, label);
      else if (label) drag = (pointer.isSecondary ? turning : moving)(pointer, label);
      else drag = panning(pointer, () => select([]));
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
      if (hover) paintCaption(brush, hover.pointer.onScreen, describeLabel(hover.label));
    },
  };
}
