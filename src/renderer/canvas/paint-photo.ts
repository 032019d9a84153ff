import type { PhotoRow } from '#core/project';
import type { Brush } from './paint';
import { loadedPicture, loadPicture } from './pictures';
import { matrixOf, type View } from './view';

/** A picture this much coarser than the screen still looks sharp. */
const TOLERATED_STRETCH = 1.1;
/** From here on, pixels are shown as the squares that they are. */
const PIXELLATED_ZOOM = 4;

/** The widths to decode the full photo at, the better first. Half size serves where the whole would alias. */
function fullWidths(photo: PhotoRow, view: View): (number | undefined)[] {
  const half = Math.round(photo.width / 2);
  return view.zoom * devicePixelRatio <= TOLERATED_STRETCH / 2 ? [half, undefined] : [undefined, half];
}

/** Paints the best picture at hand, and gives its width. */
export function paintPhoto(brush: Brush, view: View, photo: PhotoRow): number {
  const preview = loadedPicture(photo.id, 'preview');
  const isEnough =
    preview && preview.width * TOLERATED_STRETCH >= Math.min(photo.width, photo.width * view.zoom * devicePixelRatio);
  const sharper = isEnough
    ? []
    : fullWidths(photo, view).flatMap((width) => loadedPicture(photo.id, 'full', width) ?? []);
  const picture = sharper.at(0) ?? preview;
  brush.imageSmoothingEnabled = view.zoom < PIXELLATED_ZOOM || picture?.width !== photo.width;
  brush.transform(...matrixOf(view));
  if (picture) brush.drawImage(picture, 0, 0, photo.width, photo.height);
  return picture?.width ?? 0;
}

/** Loads a sharper picture if the view calls for one, and says whether it did. */
export async function sharpen(view: View, photo: PhotoRow, paintedWidth: number): Promise<boolean> {
  if (paintedWidth * TOLERATED_STRETCH >= Math.min(photo.width, photo.width * view.zoom * devicePixelRatio))
    return false;
  const [width] = fullWidths(photo, view);
  return (await loadPicture(photo.id, 'full', width)).width > paintedWidth;
}
