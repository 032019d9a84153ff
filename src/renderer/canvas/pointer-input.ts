import type { Canvas, TPointerEventInfo } from 'fabric';
import { distance, type ScreenPoint } from '#core/geometry/point';
import { POINTER_REACH } from '#core/review/pick';
import { current, type Gesture, type Pointer } from './gesture';
import { panning } from './select-gesture';
import { toPhoto, useView, zoomBy } from './view';

/** On screen, in pixels. */
const DRAG_FROM = 4;
const ZOOM_PER_WHEEL_PIXEL = 0.0016;

/** Hands fabric's pointer events to the gesture in use, but for those on a handle, which are fabric's own. */
export function routePointer(canvas: Canvas): { isOnHandle: () => boolean } {
  let press: { at: ScreenPoint; isDrag: boolean; isSecondary: boolean; taker: Gesture | 'handle' } | undefined;

  function pointerOf({ e, viewportPoint }: TPointerEventInfo): Pointer {
    const view = useView.getState();
    const onScreen: ScreenPoint = [viewportPoint.x, viewportPoint.y];
    if (press && distance(press.at, onScreen) >= DRAG_FROM) press.isDrag = true;
    const isSecondary = press?.isSecondary ?? ('button' in e && e.button !== 0);
    return {
      onScreen,
      place: toPhoto(view, onScreen),
      reach: POINTER_REACH / view.zoom,
      adds: e.shiftKey || e.ctrlKey || e.metaKey,
      isSecondary,
      isDrag: press?.isDrag ?? false,
      isDouble: e.detail === 2,
    };
  }

  // A gesture that was dropped in mid-drag, by Escape or a change of photo, hears no more of it.
  let gestureAtPress = current.gesture;
  const taker = (): Gesture =>
    press?.taker === 'handle' || (press && gestureAtPress !== current.gesture) ? {} : (press?.taker ?? current.gesture);

  canvas.on('mouse:down', (event) => {
    if (press) return;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const pointer = pointerOf(event);
    const { isSecondary } = pointer;
    gestureAtPress = current.gesture;
    const isMiddle = 'button' in event.e && event.e.button === 1;
    const pans = isMiddle || (isSecondary && !current.gesture.claimsSecondary?.(pointer));
    const own = pans ? panning(pointer, () => current.gesture.finish?.()) : current.gesture;
    press = {
      at: pointer.onScreen,
      isDrag: false,
      isSecondary,
      taker: event.transform?.corner && !isSecondary ? 'handle' : own,
    };
    taker().down?.(pointer);
    current.repaint();
  });
  canvas.on('mouse:move', (event) => {
    taker().move?.(pointerOf(event));
    current.repaint();
  });
  canvas.on('mouse:up', (event) => {
    if (press) taker().up?.(pointerOf(event));
    press = undefined;
    current.repaint();
  });
  canvas.on('mouse:wheel', ({ e, viewportPoint }) => {
    e.preventDefault();
    zoomBy(Math.exp(-e.deltaY * ZOOM_PER_WHEEL_PIXEL), [viewportPoint.x, viewportPoint.y]);
  });
  return { isOnHandle: () => press?.taker === 'handle' };
}
