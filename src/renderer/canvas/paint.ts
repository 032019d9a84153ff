import type { Label } from '#core/annotation/annotation';
import { NODE, POD } from '#core/detection';
import { centreOf, cornersOf, type Box } from '#core/geometry/box';
import type { Path } from '#core/geometry/path';
import type { ScreenPoint } from '#core/geometry/point';
import { colourOf, type ClassStyle } from '#core/review/classes';
import { toScreen, type View } from './view';

export type Brush = CanvasRenderingContext2D;

export const INK = '#101418';
export const NODE_RADIUS = 4.5;
/** Above this many boxes in sight, lines are one device pixel wide, which is drawn several times faster. */
const CROWD = 400;
const PREDICTION_DASH = [5, 3];

export function tracePath(brush: Brush, view: View, path: Path): void {
  brush.beginPath();
  for (const point of path) brush.lineTo(...toScreen(view, point));
}

/** With a dark edge, so that it shows on any background. */
export function strokeEdged(brush: Brush, colour: string, width: number): void {
  brush.lineJoin = brush.lineCap = 'round';
  for (const [style, extra] of [
    [`${INK}90`, 2],
    [colour, 0],
  ] as const) {
    brush.strokeStyle = style;
    brush.lineWidth = width + extra;
    brush.stroke();
  }
}

export function traceCircle(brush: Brush, [x, y]: ScreenPoint, radius: number): void {
  brush.beginPath();
  brush.arc(x, y, radius, 0, 2 * Math.PI);
}

export function paintCaption(brush: Brush, [x, y]: ScreenPoint, text: string): void {
  brush.font = '600 12px "Inter Variable", sans-serif';
  brush.fillStyle = `${INK}d8`;
  brush.beginPath();
  brush.roundRect(x + 10, y - 28, brush.measureText(text).width + 12, 20, 4);
  brush.fill();
  brush.fillStyle = '#fff';
  brush.fillText(text, x + 16, y - 14);
}

/** A person's node is a full dot, and a predicted one a ring. */
export function paintNode(brush: Brush, place: ScreenPoint, colour: string, isPredicted: boolean): void {
  traceCircle(brush, place, NODE_RADIUS);
  brush.fillStyle = isPredicted ? `${INK}b0` : colour;
  brush.fill();
  brush.strokeStyle = isPredicted ? colour : INK;
  brush.lineWidth = isPredicted ? 1.6 : 1;
  brush.stroke();
}

export function labelsInSight<Shape extends Box>(view: View, labels: readonly Shape[]): Shape[] {
  return labels.filter((label) => {
    const [x, y] = toScreen(view, centreOf(label));
    const reach = ((label.w + label.h) / 2) * view.zoom + 2 * NODE_RADIUS;
    return x > -reach && y > -reach && x < view.width + reach && y < view.height + reach;
  });
}

/** Vivid on dark, so that it shows on a pale photo and on a dark one. Dashes would blur that, so a person's is told by its tint. */
function paintPod(brush: Brush, colour: string, isPredicted: boolean): void {
  brush.save();
  brush.setLineDash([]);
  brush.fillStyle = `${colour}50`;
  if (!isPredicted) brush.fill();
  strokeEdged(brush, `oklch(from ${colour} 0.74 calc(c * 2.2) h)`, 1.6);
  brush.restore();
}

/** A person's box is solid, and a predicted one dashed or, in a crowd, faint. */
export function paintLabels(
  brush: Brush,
  view: View,
  labels: readonly Label[],
  classes: readonly ClassStyle[],
  showCentres: boolean,
): void {
  const boxes = labels.filter(({ label }) => label !== NODE);
  const isCrowd = boxes.length > CROWD;
  brush.lineJoin = 'miter';
  brush.lineCap = 'butt';
  brush.lineWidth = isCrowd ? 1 / devicePixelRatio : 1.4;
  let style = '';
  for (const box of boxes) {
    const isPredicted = box.score !== undefined;
    const colour = colourOf(classes, box.label) + (isPredicted ? (isCrowd ? '90' : 'e0') : 'ff');
    if (colour !== style) {
      brush.strokeStyle = brush.fillStyle = style = colour;
      brush.setLineDash(isPredicted && !isCrowd ? PREDICTION_DASH : []);
    }
    tracePath(brush, view, cornersOf(box));
    brush.closePath();
    if (box.label === POD && !isCrowd) paintPod(brush, colourOf(classes, POD), isPredicted);
    else brush.stroke();
    if (showCentres) brush.fillRect(...toScreen(view, [box.cx - 2 / view.zoom, box.cy - 2 / view.zoom]), 4, 4);
  }
  brush.setLineDash([]);
  const nodeColour = colourOf(classes, NODE);
  for (const node of labels)
    if (node.label === NODE) paintNode(brush, toScreen(view, centreOf(node)), nodeColour, node.score !== undefined);
}

/** Fills the boxes of a class that must stand out, such as a tray's empty cells. */
export function paintMarked(
  brush: Brush,
  view: View,
  labels: readonly Label[],
  classes: readonly ClassStyle[],
  marked?: string,
): void {
  for (const box of labels.filter(({ label }) => label === marked)) {
    tracePath(brush, view, cornersOf(box));
    brush.fillStyle = `${colourOf(classes, box.label)}70`;
    brush.fill();
  }
}
