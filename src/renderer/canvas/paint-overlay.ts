import type { Label } from '#core/annotation/annotation';
import { NODE } from '#core/detection';
import { centreOf, cornersOf } from '#core/geometry/box';
import type { Ellipse } from '#core/geometry/ellipse';
import type { Path } from '#core/geometry/path';
import { distance, headingDeg, toRadians, turnDeg } from '#core/geometry/point';
import { classTitle, colourOf, MAIN_STEM_COLOUR, type ClassStyle } from '#core/review/classes';
import { discLetter, distinctDiscs } from '#core/scale/choose-disc';
import type { ScaleMarks } from '#core/scale/marks';
import { levelling, type Scale } from '#core/scale/scale';
import { t } from '#core/translate';
import type { Editor } from '../state/editor';
import {
  NODE_RADIUS,
  paintCaption,
  paintLabels,
  paintNode,
  strokeEdged,
  traceCircle,
  tracePath,
  type Brush,
} from './paint';
import { toScreen, type View } from './view';

const SELECTED_COLOUR = '#ffffff';
/** Past this many, selected shapes get no halo of their own. */
const MOST_HALOS = 300;

export function paintDisc(brush: Brush, view: View, disc: Ellipse): void {
  brush.beginPath();
  brush.ellipse(
    ...toScreen(view, centreOf(disc)),
    (disc.w * view.zoom) / 2,
    (disc.h * view.zoom) / 2,
    toRadians(disc.angleDeg + 90 * view.turn),
    0,
    2 * Math.PI,
  );
  strokeEdged(brush, MAIN_STEM_COLOUR, 1.5);
}

/** The card that the scale is from, or the lettered round things that a person may choose among. */
export function paintOtherMarks(brush: Brush, view: View, { discs }: ScaleMarks, { card, flags }: Scale): void {
  if (card) {
    tracePath(brush, view, card.corners);
    brush.closePath();
    strokeEdged(brush, MAIN_STEM_COLOUR, 1.5);
  }
  if (!flags.includes('doubtfulScale')) return;
  for (const [index, disc] of distinctDiscs(discs).entries()) {
    paintDisc(brush, view, disc);
    paintCaption(brush, toScreen(view, centreOf(disc)), discLetter(index));
  }
}

export function paintSelected(
  brush: Brush,
  view: View,
  labels: readonly Label[],
  classes: readonly ClassStyle[],
  showCentres: boolean,
): void {
  for (const label of labels.slice(0, MOST_HALOS)) {
    if (label.label === NODE) traceCircle(brush, toScreen(view, centreOf(label)), NODE_RADIUS + 3);
    else tracePath(brush, view, cornersOf(label));
    brush.closePath();
    brush.fillStyle = `${colourOf(classes, label.label)}30`;
    brush.fill();
    strokeEdged(brush, SELECTED_COLOUR, 2);
  }
  paintLabels(brush, view, labels, classes, showCentres);
}

export const describeLabel = ({ label, score }: Label): string =>
  score === undefined ? classTitle(label) : `${classTitle(label)} ${score.toFixed(2)}`;

export function paintPoints(brush: Brush, view: View, path: Path, colour: string): void {
  tracePath(brush, view, path);
  strokeEdged(brush, SELECTED_COLOUR, 1.5);
  for (const point of path) paintNode(brush, toScreen(view, point), colour, false);
}

/** What the free ruler's two points, or the protractor's three, measure. */
export function readingOf({ marks, measurement }: Editor): string | undefined {
  const [first, second, third] = marks;
  if (marks.length < 2) return undefined;
  if (marks.length > 2) return `${turnDeg(headingDeg(second, first), headingDeg(second, third)).toFixed(1)}°`;
  const level = measurement?.card && levelling(measurement.card);
  const px = level ? distance(level(first), level(second)) : distance(first, second);
  return measurement?.pxPerCm
    ? t('units.cm', { value: (px / measurement.pxPerCm).toFixed(2) })
    : t('units.px', { value: px.toFixed(1) });
}

export function paintMarks(brush: Brush, view: View, editor: Editor): void {
  const reading = readingOf(editor);
  paintPoints(brush, view, editor.marks, SELECTED_COLOUR);
  if (reading) paintCaption(brush, toScreen(view, editor.marks[1]), reading);
}
