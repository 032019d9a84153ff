import { NOTHING, type Label } from '#core/annotation/annotation';
import { nodeOf } from '#core/annotation/labels';
import { podAt } from '#core/annotation/new-pod';
import { addBox, removed } from '#core/annotation/operations';
import { addNode } from '#core/annotation/place-nodes';
import { relink } from '#core/annotation/tree-operations';
import { BRANCH, NODE, POD } from '#core/detection';
import { boxAround, centreOf, cornersOf, toBoxFrame, type Box } from '#core/geometry/box';
import { headingDeg, type Point } from '#core/geometry/point';
import { measuredPlants } from '#core/measurement';
import { colourOf } from '#core/review/classes';
import { pick, pickNode } from '#core/review/pick';
import { chooseTool, reviewIn, select, toggled, useEditor, visibleLabels } from '../state/editor';
import { editReview } from '../state/history';
import { editTree, heightPx, newId, newNode, selectedNode } from '../state/label-commands';
import { settingsOf, useSession } from '../state/session';
import type { Gesture, Pointer } from './gesture';
import { strokeEdged, tracePath, type Brush } from './paint';
import { paintPoints } from './paint-overlay';
import { paintPodNodes } from './paint-skeleton';
import type { View } from './view';

export const colourOfClass = (label: string): string => colourOf(settingsOf(useSession.getState()).classes, label);
export const nodeUnder = ({ place, reach }: Pointer): Label | undefined =>
  pickNode(visibleLabels(useEditor.getState()), place, reach);

/** What a person has just drawn must be in sight. */
export function reveal(label: string): void {
  useEditor.setState(({ hiddenClasses }) => ({
    hideAll: false,
    hiddenClasses: hiddenClasses.has(label) ? toggled(hiddenClasses, label) : hiddenClasses,
    ...(label !== NODE && { hideRotated: false, hideUpright: false }),
    ...(label === BRANCH && { showStemBoxes: true }),
  }));
}

function finishBox(box: Box): void {
  const label = { ...box, id: newId(), label: useEditor.getState().boxClass };
  editReview((review) => addBox(review, label));
  reveal(label.label);
  select([label.id]);
  chooseTool('select');
}

function paintDraft(brush: Brush, view: View, box: Box | undefined, label = useEditor.getState().boxClass): void {
  if (!box) return;
  tracePath(brush, view, cornersOf(box));
  brush.closePath();
  strokeEdged(brush, colourOfClass(label), 1.5);
}

export function nodeGesture(): Gesture {
  return {
    up(pointer) {
      // The second click of a double click would add a node on top of the first.
      const node = nodeUnder({ ...pointer, reach: pointer.reach / 3 }) ?? newNode(pointer.place);
      if (!visibleLabels(useEditor.getState()).includes(node)) editReview((review) => addNode(review, nodeOf(node)));
      reveal(NODE);
      select([node.id]);
    },
  };
}

export function podGesture(): Gesture {
  let ahead: Box | undefined;
  const pods = (): Label[] => visibleLabels(useEditor.getState()).filter(({ label }) => label === POD);
  const podUnder = ({ place, reach }: Pointer): Label | undefined => pick(pods(), place, reach);
  const newPod = ({ place }: Pointer): Box => podAt(reviewIn(useEditor.getState()) ?? NOTHING, place, heightPx());
  return {
    move: (pointer) => (ahead = podUnder(pointer) && !pointer.adds ? undefined : newPod(pointer)),
    up(pointer) {
      // With Shift, a pod can be put on top of another, as in a cluster.
      const pod = pointer.adds ? undefined : podUnder(pointer);
      editReview((review) =>
        pod ? removed(review, new Set([pod.id])) : addBox(review, { ...newPod(pointer), id: newId(), label: POD }),
      );
      reveal(POD);
      ahead = undefined;
    },
    paint(brush, view) {
      if (ahead) paintPodNodes(brush, view, measuredPlants(useEditor.getState().measurement), [ahead]);
      paintDraft(brush, view, ahead, POD);
    },
  };
}

export function uprightBoxGesture(): Gesture {
  let corners: [Point, Point] | undefined;
  return {
    down: ({ place }) => (corners = [place, place]),
    move: ({ place }) => (corners &&= [corners[0], place]),
    up({ isDrag }) {
      const box = corners && boxAround(corners, 0);
      corners = undefined;
      if (box && isDrag && Math.min(box.w, box.h) > 0) finishBox(box);
    },
    paint: (brush, view) => paintDraft(brush, view, corners && boxAround(corners, 0)),
  };
}

/** A drag along the stem gives the length and the angle; the click after it, the width. */
export function rotatedBoxGesture(): Gesture {
  let start: Point | undefined;
  let box: Box | undefined;
  const widened = (axis: Box, { place, reach }: Pointer): Box => ({
    ...axis,
    h: Math.max(reach / 2, 2 * Math.abs(toBoxFrame(axis, place)[1])),
  });
  return {
    down({ place }) {
      if (!box) start = place;
    },
    move(pointer) {
      if (start) box = boxAround([start, pointer.place], headingDeg(start, pointer.place));
      else box &&= widened(box, pointer);
    },
    up(pointer) {
      if (box && !start) finishBox(widened(box, pointer));
      if (!pointer.isDrag) box = undefined;
      start = undefined;
    },
    paint: (brush, view) => paintDraft(brush, view, box),
  };
}

/** From the selected node to the one that it grows out of. */
export function linkGesture(): Gesture {
  let ahead: Point | undefined;
  return {
    move: ({ place }) => (ahead = place),
    up(pointer) {
      const [child, parent] = [selectedNode(), nodeUnder(pointer)];
      if (child && parent && child.id !== parent.id) editTree((tree) => relink(tree, child.id, parent.id));
      if (parent || !child) chooseTool('select');
    },
    paint(brush, view) {
      const child = selectedNode();
      if (child && ahead) paintPoints(brush, view, [centreOf(child), ahead], colourOfClass(NODE));
    },
  };
}
