import type { SkeletonNode } from '#core/annotation/annotation';
import { centreOf, cornersOf, type Box } from '#core/geometry/box';
import type { Path } from '#core/geometry/path';
import type { ScreenPoint } from '#core/geometry/point';
import { MAIN_STEM_COLOUR, stemColour } from '#core/review/classes';
import type { Skeleton } from '#core/skeleton/detections';
import { attachPods } from '#core/traits/attach-pods';
import { placesInRow } from '#core/traits/bench-order';
import { INK, NODE_RADIUS, strokeEdged, traceCircle, tracePath, type Brush } from './paint';
import { toScreen, type View } from './view';

const DOUBT_COLOUR = '#ffb000';
/** A model's node or link with a lower score is lit as doubtful. */
const DOUBTFUL_BELOW = 0.6;
/** On screen, from a node to its number. */
const NUMBER_OFFSET = 17;

export function paintStems(
  brush: Brush,
  view: View,
  plants: readonly { stems: readonly Path[] }[],
  colour?: string,
): void {
  for (const { stems } of plants) {
    // The main stem lies on top.
    for (const [index, stem] of [...stems.entries()].reverse()) {
      tracePath(brush, view, stem);
      strokeEdged(brush, colour ?? stemColour(index), colour ? 1 : 2.2);
    }
    traceCircle(brush, toScreen(view, stems[0][0]), NODE_RADIUS + 6);
    strokeEdged(brush, colour ?? MAIN_STEM_COLOUR, 2);
  }
}

function paintText(brush: Brush, [x, y]: ScreenPoint, text: string, colour: string): void {
  Object.assign(brush, {
    textAlign: 'center',
    textBaseline: 'middle',
    lineWidth: 3,
    strokeStyle: INK,
    fillStyle: colour,
  });
  brush.strokeText(text, x, y);
  brush.fillText(text, x, y);
}

/** Each main stem's nodes as they are counted, and each plant of several by its place in the row. */
export function paintNumbers(
  brush: Brush,
  view: View,
  plants: readonly { stems: readonly Path[] }[],
  countCotyledonNode: boolean,
): void {
  brush.save();
  const places = placesInRow(plants);
  for (const [plant, { stems }] of plants.entries()) {
    const main = stems[0].map((node) => toScreen(view, node));
    const [[baseX, baseY], [tipX, tipY]] = [main[0], main[main.length - 1]];
    const step = NUMBER_OFFSET / Math.hypot(tipX - baseX, tipY - baseY);
    const [aheadX, aheadY] = [(tipX - baseX) * step, (tipY - baseY) * step];
    brush.font = '650 11px "Inter Variable", sans-serif';
    for (const [index, [x, y]] of main.entries())
      if (index > 0 || countCotyledonNode)
        paintText(brush, [x + aheadY, y - aheadX], String(index + Number(countCotyledonNode)), '#b9ffe9');
    brush.font = '700 15px "Inter Variable", sans-serif';
    if (plants.length > 1)
      paintText(brush, [baseX - 1.8 * aheadX, baseY - 1.8 * aheadY], `#${places[plant] + 1}`, '#ffffff');
  }
  brush.restore();
}

/** A glow under what the model is unsure of. */
export function paintDoubts(brush: Brush, view: View, nodes: readonly SkeletonNode[]): void {
  const places = new Map(nodes.map(({ id, at }) => [id, at]));
  Object.assign(brush, {
    fillStyle: `${DOUBT_COLOUR}90`,
    strokeStyle: `${DOUBT_COLOUR}80`,
    lineWidth: 10,
    lineCap: 'round',
  });
  for (const { at, score, linkScore = 1, parentId, isDoubtfulBase } of nodes) {
    if (score === undefined) continue;
    tracePath(brush, view, [at, places.get(parentId ?? '') ?? at]);
    if (linkScore < DOUBTFUL_BELOW) brush.stroke();
    traceCircle(brush, toScreen(view, at), NODE_RADIUS + (isDoubtfulBase ? 12 : 6));
    if (score < DOUBTFUL_BELOW || isDoubtfulBase) brush.fill();
  }
}

/** A line from each pod to the node that it is counted on. One that is too far from any is crossed out. */
export function paintPodNodes(brush: Brush, view: View, plants: readonly Skeleton[], pods: readonly Box[]): void {
  const nodes = new Map(
    attachPods(plants, pods)
      .flat()
      .map(({ pod, node }) => [pod, node]),
  );
  for (const pod of pods) {
    const [node, [a, b, c, d]] = [nodes.get(pod), cornersOf(pod)];
    tracePath(brush, view, node ? [centreOf(pod), node] : [a, c, b, d]);
    strokeEdged(brush, '#ffffff', 1.2);
  }
}
