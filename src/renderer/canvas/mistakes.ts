import { create } from 'zustand';
import { BRANCH, NODE, type Detection } from '#core/detection';
import { centreOf, cornersOf } from '#core/geometry/box';
import { add } from '#core/geometry/point';
import { plantsIn } from '#core/photo-result';
import { predictedResult, reviewedResult } from '#core/photo-sources';
import type { PhotoDetail } from '#core/project';
import { comparisonOf, mistakesIn, USUAL_IOU, type Mistakes } from '#core/scoring/mistakes';
import { labelsInSight, NODE_RADIUS, strokeEdged, traceCircle, tracePath, type Brush } from './paint';
import { toScreen, type View } from './view';

/** False ones are also crossed out, so that colour is not all that tells the two apart. */
export const MISTAKE_COLOURS = { missed: '#00e5ff', wrong: '#ff4d4f' };
/** Apart, so that neither mark hides the other where both are in one place. */
const RINGS = { missed: NODE_RADIUS + 11, wrong: NODE_RADIUS + 5 };

/** Whether the canvas marks where the model differs from a person's labels, and at what IoU. */
export const useMistakes = create(() => ({ isShown: false, iou: USUAL_IOU }));
export const showMistakes = (iou: number): void => useMistakes.setState({ isShown: true, iou });
export const hideMistakes = (): void => useMistakes.setState({ isShown: false });

const known = new WeakMap<PhotoDetail, Mistakes & { iou: number }>();

/** Nothing, unless the photo has both a prediction and a person's labels. */
export function mistakesOf(photo: PhotoDetail, iou: number): Mistakes | undefined {
  const { prediction, review } = photo;
  if (!prediction || !review) return undefined;
  if (known.get(photo)?.iou !== iou) {
    const truth = reviewedResult(photo, review);
    const comparison = comparisonOf(
      predictedResult(photo.task, prediction).detections,
      truth.detections,
      plantsIn(truth),
    );
    known.set(photo, { ...mistakesIn(comparison, iou), iou });
  }
  return known.get(photo);
}

function paintMistake(brush: Brush, view: View, shape: Detection, kind: keyof Mistakes): void {
  const centre = toScreen(view, centreOf(shape));
  if (shape.label === NODE) traceCircle(brush, centre, RINGS[kind]);
  else tracePath(brush, view, cornersOf(shape));
  brush.closePath();
  // A branch's box would tint half of the plant.
  brush.fillStyle = `${MISTAKE_COLOURS[kind]}${shape.label === BRANCH ? '00' : '50'}`;
  brush.fill();
  brush.setLineDash(kind === 'wrong' && shape.label !== NODE ? [6, 7] : []);
  for (const arm of kind === 'wrong' ? [-NODE_RADIUS, NODE_RADIUS] : []) {
    brush.moveTo(...add(centre, [-NODE_RADIUS, -arm]));
    brush.lineTo(...add(centre, [NODE_RADIUS, arm]));
  }
  strokeEdged(brush, MISTAKE_COLOURS[kind], 2.5);
  brush.setLineDash([]);
}

export function paintMistakes(brush: Brush, view: View, photo: PhotoDetail, hiddenClasses: ReadonlySet<string>): void {
  const { isShown, iou } = useMistakes.getState();
  const mistakes = isShown && mistakesOf(photo, iou);
  if (!mistakes) return;
  for (const kind of ['missed', 'wrong'] as const)
    for (const shape of labelsInSight(view, mistakes[kind]))
      if (!hiddenClasses.has(shape.label)) paintMistake(brush, view, shape, kind);
}
