import type { Label } from '#core/annotation/annotation';
import { nodeOf } from '#core/annotation/labels';
import { addBox } from '#core/annotation/operations';
import { addNode, placeNode, SQUARELY } from '#core/annotation/place-nodes';
import { plantsOf } from '#core/annotation/stems';
import { relink, traceStem } from '#core/annotation/tree-operations';
import { NODE } from '#core/detection';
import { boxAround, centreOf, cornersOf, toBoxFrame, type Box } from '#core/geometry/box';
import { headingDeg, type Point } from '#core/geometry/point';
import { colourOf } from '#core/review/classes';
import { pickNode } from '#core/review/pick';
import { chooseTool, select, toggled, useEditor, visibleLabels } from '../state/editor';
import { editReview } from '../state/history';
import { editTree, newId, newNode, selectedNode } from '../state/label-commands';
import { settingsOf, useSession } from '../state/session';
import type { Gesture, Pointer } from './gesture';
import { strokeEdged, tracePath, type Brush } from './paint';
import { paintPoints } from './paint-overlay';
import type { View } from './view';

const colourOfClass = (label: string): string => colourOf(settingsOf(useSession.getState()).classes, label);
const nodeUnder = ({ place, reach }: Pointer): Label | undefined =>
  pickNode(visibleLabels(useEditor.getState()), place, reach);

/** What a person has just drawn must be in sight. */
function reveal(label: string): void {
  useEditor.setState(({ hiddenClasses }) => ({
    hideAll: false,
    hiddenClasses: hiddenClasses.has(label) ? toggled(hiddenClasses, label) : hiddenClasses,
    ...(label !== NODE && { hideRotated: false, hideUpright: false }),
  }));
}

function finishBox(box: Box): void {
  const label = { ...box, id: newId(), label: useEditor.getState().boxClass };
  editReview((review) => addBox(review, label));
  reveal(label.label);
  select([label.id]);
  chooseTool('select');
}

function paintDraft(brush: Brush, view: View, box: Box | undefined): void {
  if (!box) return;
  tracePath(brush, view, cornersOf(box));
  brush.closePath();
  strokeEdged(brush, colourOfClass(useEditor.getState().boxClass), 1.5);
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

/** Clicks from base to tip. A click on a node that is there takes that node, which is how a branch gets its junction. */
export function traceGesture(): Gesture {
  let nodes: Label[] = [];
  let ahead: Point | undefined;
  function finish(): void {
    const stem = nodes;
    nodes = [];
    if (stem.length < 2) return;
    editTree((tree) => {
      const [first] = stem;
      // A branch may start between two nodes.
      if (!tree.has(first.id)) {
        const stems = plantsOf(tree.nodes).flat();
        tree.put(nodeOf(first));
        placeNode(tree, first.id, stems, { mostMisfit: SQUARELY, onLinkOnly: true });
      }
      traceStem(tree, stem.map(nodeOf));
    });
    reveal(NODE);
  }
  // Past its junction, a branch's own nodes can lie close beside the main stem's, and must not be drawn to them.
  const snapped = (pointer: Pointer): Label | undefined =>
    nodeUnder(nodes.length > 0 ? { ...pointer, reach: pointer.reach / 2 } : pointer);
  return {
    finish,
    move(pointer) {
      const node = snapped(pointer);
      ahead = node ? centreOf(node) : pointer.place;
    },
    up(pointer) {
      const again = pickNode(nodes, pointer.place, pointer.reach / 2);
      const node = again ?? snapped(pointer) ?? newNode(pointer.place);
      if (!nodes.includes(node)) nodes.push(node);
      else if (node === nodes.at(-1) && nodes.length > 1) finish();
    },
    stepBack: () => nodes.pop() !== undefined,
    paint: (brush, view) =>
      paintPoints(brush, view, [...nodes.map(centreOf), ...(ahead ? [ahead] : [])], colourOfClass(NODE)),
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
