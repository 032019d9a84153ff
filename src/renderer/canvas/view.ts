import { create } from 'zustand';
import { BRANCH, NODE } from '#core/detection';
import { boxAround, cornersOf, type Box } from '#core/geometry/box';
import type { PhotoPoint, ScreenPoint } from '#core/geometry/point';
import { clamp } from '#core/numbers';
import type { Size } from '#core/photo-result';
import { labelsIn, useEditor } from '../state/editor';

/** A photo's pixel lies on the canvas at `zoom` times its place, plus (`x`, `y`). The size is the canvas's. */
export interface View extends Size {
  zoom: number;
  x: number;
  y: number;
}

const ZOOMS = { least: 0.01, most: 32 };
/** Room round the plant, so that a part that the model missed is in sight. */
const PLANT_MARGIN = 0.13;
const PHOTO_FILL = 0.97;

export const useView = create<View>(() => ({ zoom: 1, x: 0, y: 0, width: 0, height: 0 }));

export const toScreen = ({ zoom, x, y }: View, point: PhotoPoint): ScreenPoint => [
  point[0] * zoom + x,
  point[1] * zoom + y,
];
export const toPhoto = ({ zoom, x, y }: View, point: ScreenPoint): PhotoPoint => [
  (point[0] - x) / zoom,
  (point[1] - y) / zoom,
];

export const panBy = ([dx, dy]: ScreenPoint): void => useView.setState(({ x, y }) => ({ x: x + dx, y: y + dy }));

/** The point of the photo under `anchor` stays there. */
export function zoomBy(factor: number, anchor?: ScreenPoint): void {
  const view = useView.getState();
  const [anchorX, anchorY] = anchor ?? [view.width / 2, view.height / 2];
  const [x, y] = toPhoto(view, [anchorX, anchorY]);
  const zoom = clamp(view.zoom * factor, ZOOMS.least, ZOOMS.most);
  useView.setState({ zoom, x: anchorX - x * zoom, y: anchorY - y * zoom });
}

function show({ cx, cy, w, h }: Omit<Box, 'angleDeg'>): void {
  const { width, height } = useView.getState();
  const zoom = clamp(Math.min(width / w, height / h), ZOOMS.least, ZOOMS.most);
  useView.setState({ zoom, x: width / 2 - cx * zoom, y: height / 2 - cy * zoom });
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
  const { zoom, x, y, width, height } = useView.getState();
  const slid = (offset: number, spare: number): number => (spare >= 0 ? spare / 2 : clamp(offset, spare, 0));
  useView.setState({ x: slid(x, width - photo.width * zoom), y: slid(y, height - photo.height * zoom) });
}

export function fitPlant(): void {
  const editor = useEditor.getState();
  const parts = labelsIn(editor).filter(({ label }) => label === NODE || label === BRANCH);
  if (!editor.photo || parts.length < 4) return fitPhoto();
  const hull = boxAround(parts.flatMap(cornersOf), 0);
  const margins = 2 * PLANT_MARGIN * Math.max(hull.w, hull.h);
  show({
    ...hull,
    w: Math.min(hull.w + margins, editor.photo.width / PHOTO_FILL),
    h: Math.min(hull.h + margins, editor.photo.height / PHOTO_FILL),
  });
  fillCanvas(editor.photo);
}
