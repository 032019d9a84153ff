import { create } from 'zustand';
import { BRANCH, NODE } from '#core/detection';
import { boxAround, cornersOf, type Box } from '#core/geometry/box';
import type { PhotoPoint, Point, ScreenPoint } from '#core/geometry/point';
import { measuredPlants } from '#core/measurement';
import { clamp } from '#core/numbers';
import type { Size } from '#core/photo-result';
import { labelsIn, useEditor } from '../state/editor';

/** A photo's pixel, once turned, lies on the canvas at `zoom` times its place, plus (`x`, `y`). The size is the canvas's. */
export interface View extends Size {
  zoom: number;
  x: number;
  y: number;
  /** Quarter turns, clockwise. */
  turn: -1 | 0 | 1;
}

const ZOOMS = { least: 0.01, most: 32 };
/** Room round the plant, so that a part that the model missed is in sight. */
const PLANT_MARGIN = 0.09;
const PHOTO_FILL = 0.97;
/** A plant is turned only if that shows it this much larger. */
const WORTH_TURNING = 1.12;

export const useView = create<View>(() => ({ zoom: 1, x: 0, y: 0, turn: 0, width: 0, height: 0 }));

const quarterTurned = (turn: number, [x, y]: readonly [number, number]): Point =>
  turn === 0 ? [x, y] : [-turn * y, turn * x];

/** From a step on the screen to that step in the photo. */
export const unturned = ({ turn }: View, step: readonly [number, number]): Point => quarterTurned(-turn, step);

export function toScreen({ zoom, x, y, turn }: View, point: PhotoPoint): ScreenPoint {
  const [across, down] = quarterTurned(turn, point);
  return [across * zoom + x, down * zoom + y];
}

export const toPhoto = (view: View, [x, y]: ScreenPoint): PhotoPoint =>
  unturned(view, [(x - view.x) / view.zoom, (y - view.y) / view.zoom]);

/** From the photo to the screen, as a canvas takes it. */
export function matrixOf({ zoom, x, y, turn }: View): [number, number, number, number, number, number] {
  return [...quarterTurned(turn, [zoom, 0]), ...quarterTurned(turn, [0, zoom]), x, y];
}

export const panBy = ([dx, dy]: ScreenPoint): void => useView.setState(({ x, y }) => ({ x: x + dx, y: y + dy }));

/** The point of the photo under `anchor` stays there. */
export function zoomBy(factor: number, anchor?: ScreenPoint): void {
  const view = useView.getState();
  const [anchorX, anchorY] = anchor ?? [view.width / 2, view.height / 2];
  const [x, y] = quarterTurned(view.turn, toPhoto(view, [anchorX, anchorY]));
  const zoom = clamp(view.zoom * factor, ZOOMS.least, ZOOMS.most);
  useView.setState({ zoom, x: anchorX - x * zoom, y: anchorY - y * zoom });
}

function zoomToFit({ w, h }: Pick<Box, 'w' | 'h'>, turn: View['turn']): number {
  const { width, height } = useView.getState();
  return clamp(turn === 0 ? Math.min(width / w, height / h) : Math.min(width / h, height / w), ZOOMS.least, ZOOMS.most);
}

function show(area: Omit<Box, 'angleDeg'>, turn: View['turn'] = 0): void {
  const { width, height } = useView.getState();
  const [zoom, [x, y]] = [zoomToFit(area, turn), quarterTurned(turn, [area.cx, area.cy])];
  useView.setState({ zoom, turn, x: width / 2 - x * zoom, y: height / 2 - y * zoom });
}

export function fitPhoto(sides: 'both' | 'width' = 'both'): void {
  const { photo } = useEditor.getState();
  if (photo)
    show({
      cx: photo.width / 2,
      cy: photo.height / 2,
      w: photo.width / PHOTO_FILL,
      h: sides === 'both' ? photo.height / PHOTO_FILL : 0,
    });
}

/** Slides the photo so that no empty canvas shows on one side while some of the photo is cut off on the other. */
function fillCanvas(photo: Size): void {
  const view = useView.getState();
  const [[x1, y1], [x2, y2]] = [toScreen(view, [0, 0]), toScreen(view, [photo.width, photo.height])];
  function slide(from: number, to: number, room: number): number {
    const [start, spare] = [Math.min(from, to), room - Math.abs(to - from)];
    return (spare >= 0 ? spare / 2 : clamp(start, spare, 0)) - start;
  }
  panBy([slide(x1, x2, view.width), slide(y1, y2, view.height)]);
}

export function fitPlant(): void {
  const editor = useEditor.getState();
  const parts = labelsIn(editor).filter(({ label }) => label === NODE || label === BRANCH);
  if (!editor.photo || parts.length < 4) return fitPhoto();
  const hull = boxAround(parts.flatMap(cornersOf), 0);
  const margins = 2 * PLANT_MARGIN * Math.max(hull.w, hull.h);
  const area = {
    ...hull,
    w: Math.min(hull.w + margins, editor.photo.width / PHOTO_FILL),
    h: Math.min(hull.h + margins, editor.photo.height / PHOTO_FILL),
  };
  // Turned, its base is to the left or below.
  const [x, y] = measuredPlants(editor.measurement).at(0)?.stems[0][0] ?? [hull.cx, hull.cy];
  const turn = (hull.h > hull.w ? y >= hull.cy : x >= hull.cx) ? 1 : -1;
  show(area, zoomToFit(area, turn) > WORTH_TURNING * zoomToFit(area, 0) ? turn : 0);
  fillCanvas(editor.photo);
}

/** Where the scale is in doubt, the things to choose from must be in sight. */
export const fitAtFirst = (): void =>
  useEditor.getState().measurement?.flags.includes('doubtfulScale') ? fitPhoto() : fitPlant();
