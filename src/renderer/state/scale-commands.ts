import type { ScaleCorrection } from '#core/annotation/annotation';
import type { Ellipse } from '#core/geometry/ellipse';
import type { PhotoRow } from '#core/project';
import { distinctDiscs, isWithin } from '#core/scale/choose-disc';
import { t } from '#core/translate';
import { tell } from '../bridge';
import { useEditor } from './editor';
import { useQueue } from './queue';
import { changePhotos, photosInHand, rowsOf } from './review-commands';
import { priorityIn, useSession } from './session';

/** A photo's own disc diameter and ground resolution stay. */
export const correctScale = (correction: ScaleCorrection, photos = photosInHand()): void =>
  changePhotos(photos, ({ correction: { discCm, cmPerPx } }) => ({ correction: { discCm, cmPerPx, ...correction } }));

const sidesOf = ({ width, height }: PhotoRow): string => [Math.max(width, height), Math.min(width, height)].join();

/** A scale in pixels holds only for photos of the same size. */
export function listedPhotosLikeThis(): PhotoRow[] {
  const { photo } = useEditor.getState();
  return photo
    ? [
        photo,
        ...rowsOf(useQueue.getState().ids).filter((row) => row.id !== photo.id && sidesOf(row) === sidesOf(photo)),
      ]
    : [];
}

export const setScaleOf = (photos: readonly PhotoRow[], pxPerCm: number): void =>
  changePhotos(photos, ({ correction }) => ({ correction: { ...correction, pxPerCm } }));

/** A hand-held camera's height changes by about this much from photo to photo. */
const SAME_THING = 1.12;

/** For this photo, and for each other of its size whose scale is in doubt and that has one round thing like this one. */
export function pickDisc(photo: PhotoRow, disc: Ellipse): void {
  const session = useSession.getState();
  const picks = new Map([[photo.id, disc]]);
  for (const row of session.rows?.values() ?? []) {
    if (
      row.id === photo.id ||
      row.values?.kind !== 'skeleton' ||
      row.status === 'deleted' ||
      sidesOf(row) !== sidesOf(photo)
    )
      continue;
    const alike = distinctDiscs(row.values.marks.discs).filter(({ w }) => isWithin(SAME_THING, w, disc.w));
    if (alike.length === 1 && priorityIn(session, row).flags.includes('doubtfulScale')) picks.set(row.id, alike[0]);
  }
  changePhotos(rowsOf(picks.keys()), ({ id, correction }) => ({ correction: { ...correction, disc: picks.get(id) } }));
  tell(t('scale.picked', { count: picks.size }));
}
