import type { Label, SkeletonNode } from '#core/annotation/annotation';
import { nodeOf } from '#core/annotation/labels';
import { layStem, nodesOnStroke } from '#core/annotation/stroke';
import { Tree } from '#core/annotation/tree';
import { canRehang, relink } from '#core/annotation/tree-operations';
import { NODE } from '#core/detection';
import { centreOf } from '#core/geometry/box';
import type { Point } from '#core/geometry/point';
import { pickNode, REACHES } from '#core/review/pick';
import { reviewIn, useEditor } from '../state/editor';
import { editTree, newNode } from '../state/label-commands';
import { colourOfClass, nodeUnder, reveal } from './drawing-gestures';
import type { Gesture, Pointer } from './gesture';
import { paintNode } from './paint';
import { paintPoints } from './paint-overlay';
import { toScreen } from './view';

const nodesNow = (): SkeletonNode[] => reviewIn(useEditor.getState())?.nodes ?? [];

/** A drag along a stem. It takes the nodes and the model's weak candidates that it passes, and ends in a node. */
export function stroking(start: Pointer): Gesture {
  const path = [start.place];
  const candidates = useEditor.getState().photo?.prediction?.weakNodes ?? [];
  const stops = () =>
    path.length > 1 ? nodesOnStroke(nodesNow(), { path, reach: REACHES.stroke * start.reach, candidates }) : [];
  return {
    move: ({ place }) => path.push(place),
    up({ isDrag }) {
      const nodes = stops().map((stop) => ('id' in stop ? stop : nodeOf(newNode(stop))));
      if (!isDrag || nodes.length < 2) return;
      editTree((tree) => layStem(tree, nodes));
      reveal(NODE);
    },
    paint(brush, view) {
      for (const place of candidates) paintNode(brush, toScreen(view, place), '#ffffff', true);
      paintPoints(
        brush,
        view,
        stops().map((stop) => ('id' in stop ? stop.at : stop)),
        colourOfClass(NODE),
      );
    },
  };
}

/** A drag from a link to a node, which the link's upper node then grows out of. */
export function rehanging(upper: SkeletonNode, onClick: () => void): Gesture {
  let ahead: Point | undefined;
  return {
    move(pointer) {
      const node = nodeUnder(pointer);
      if (pointer.isDrag) ahead = node ? centreOf(node) : pointer.place;
    },
    up(pointer) {
      const parent = nodeUnder(pointer);
      if (!pointer.isDrag) onClick();
      else if (parent && canRehang(new Tree(nodesNow()), upper.id, parent.id))
        editTree((tree) => relink(tree, upper.id, parent.id));
    },
    paint: (brush, view) => ahead && paintPoints(brush, view, [upper.at, ahead], colourOfClass(NODE)),
  };
}

/** Clicks from base to tip, or a stroke. A click on a node that is there takes that node, which is how a branch gets its junction. */
export function traceGesture(): Gesture {
  let nodes: Label[] = [];
  let ahead: Point | undefined;
  let stroke: Gesture | undefined;

  function finish(): void {
    const stem = nodes.map(nodeOf);
    nodes = [];
    if (stem.length < 2) return;
    editTree((tree) => layStem(tree, stem));
    reveal(NODE);
  }

  // Past its junction, a branch's own nodes can lie close beside the main stem's, and must not be drawn to them.
  const snapped = (pointer: Pointer): Label | undefined =>
    nodeUnder(nodes.length > 0 ? { ...pointer, reach: pointer.reach / 2 } : pointer);

  function click(pointer: Pointer): void {
    const node = pickNode(nodes, pointer.place, pointer.reach / 2) ?? snapped(pointer) ?? newNode(pointer.place);
    if (!nodes.includes(node)) nodes.push(node);
    else if (node === nodes.at(-1) && nodes.length > 1) finish();
  }

  return {
    finish,
    down: (pointer) => (stroke = nodes.length === 0 ? stroking(pointer) : undefined),
    move(pointer) {
      const node = snapped(pointer);
      ahead = node ? centreOf(node) : pointer.place;
      stroke?.move?.(pointer);
    },
    up(pointer) {
      if (stroke && pointer.isDrag) stroke.up?.(pointer);
      else click(pointer);
      stroke = undefined;
    },
    stepBack: () => nodes.pop() !== undefined,
    paint(brush, view) {
      if (stroke) stroke.paint?.(brush, view);
      else paintPoints(brush, view, [...nodes.map(centreOf), ...(ahead ? [ahead] : [])], colourOfClass(NODE));
    },
  };
}
