import type { ScaleCorrection } from '#core/annotation/annotation';
import { marksOf } from '#core/photo-sources';
import type { PhotoDetail, PhotoRow } from '#core/project';
import { sameDisc } from '#core/scale/choose-disc';
import type { ScaleMarks } from '#core/scale/marks';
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

const NAMES_TOLD = 6;

/** Settles the doubt about the scale of this photo, and of each other of its size for which `choose` has an answer. */
function settleScales(photo: PhotoRow, choose: (marks: ScaleMarks) => ScaleCorrection | undefined): void {
  const session = useSession.getState();
  const choices = new Map<string, ScaleCorrection>();
  for (const row of session.rows?.values() ?? []) {
    if (
      row.values?.kind !== 'skeleton' ||
      (row.status === 'deleted' && row.id !== photo.id) ||
      sidesOf(row) !== sidesOf(photo)
    )
      continue;
    const choice = priorityIn(session, row).flags.includes('doubtfulScale') && choose(row.values.marks);
    if (choice) choices.set(row.id, choice);
  }
  const photos = rowsOf(choices.keys());
  changePhotos(photos, ({ id, correction }) => ({ correction: { ...correction, ...choices.get(id) } }));
  const names = photos.slice(0, NAMES_TOLD).map(({ name }) => name);
  tell(
    t('scale.picked', {
      count: photos.length,
      names: [...names, ...(photos.length > NAMES_TOLD ? ['…'] : [])].join(', '),
    }),
  );
}

export const pickDisc = (photo: PhotoDetail, index: number): void =>
  settleScales(photo, (marks) => {
    const disc = sameDisc(marksOf(photo), index, marks);
    return disc && { disc };
  });

export const pickCard = (photo: PhotoDetail): void => settleScales(photo, ({ card }) => card && { trustsCard: true });
