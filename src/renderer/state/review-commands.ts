import { notifications } from '@mantine/notifications';
import { NOTHING, type Review, type ScaleCorrection } from '#core/annotation/annotation';
import type { Edit } from '#core/annotation/edits';
import { accept } from '#core/annotation/operations';
import type { PhotoRow } from '#core/project';
import { t } from '#core/translate';
import { inBackground, tell } from '../bridge';
import { storedReview, useEditor } from './editor';
import { editReview, perform, reviewStep, type Step } from './history';
import { goTo, neighbour } from './navigation';
import { loadPhoto } from './queries';
import { isUnreviewed, refreshQueue, useQueue } from './queue';
import { useSession } from './session';

const rowsOf = (ids: Iterable<string>): PhotoRow[] =>
  [...ids].flatMap((id) => useSession.getState().rows?.get(id) ?? []);

/** The ticked photos in the grid, or else the open one. */
export function photosInHand(): PhotoRow[] {
  const { view, ticked } = useQueue.getState();
  const { photo } = useEditor.getState();
  if (view === 'grid') return rowsOf(ticked);
  return photo ? [photo] : [];
}

/** A photo that neither the model nor a person has looked at would be accepted as empty by mistake. */
export function canAccept(): boolean {
  const { photo, photoId } = useEditor.getState();
  if (useQueue.getState().view === 'grid') return photosInHand().some(isUnreviewed);
  return photo?.id === photoId && photo.excludedFor === null && (photo.prediction ?? photo.review) !== null;
}

function moveOn(): void {
  const next = neighbour(1);
  if (next) goTo(next);
  else tell(t('review.endOfList'));
}

function settle(change: (review: Review) => Review): void {
  editReview(change);
  moveOn();
}

/** The grid shows whole predictions, whatever the score slider says, and so that is what it accepts. */
async function acceptTicked(): Promise<void> {
  const rows = photosInHand().filter(isUnreviewed);
  useQueue.setState({ ticked: new Set() });
  const progress = (done: number): string => t('review.accepting', { done, total: rows.length });
  const note = notifications.show({ message: progress(0), loading: true, autoClose: false });
  try {
    const steps: Step[] = [];
    for (const { id } of rows) {
      const photo = await loadPhoto(id);
      steps.push(reviewStep(photo, accept(storedReview(photo), 0)));
      notifications.update({ id: note, message: progress(steps.length) });
    }
    await perform(steps);
  } finally {
    notifications.hide(note);
  }
  refreshQueue();
  tell(t('review.acceptedMany', { count: rows.length }));
}

export function acceptInHand(): void {
  const { photo, minScore } = useEditor.getState();
  if (useQueue.getState().view === 'grid') inBackground(acceptTicked());
  else if (photo?.review?.accepted) moveOn();
  else settle((review) => accept(review, minScore));
}

export const markEmpty = (): void => settle(() => ({ ...NOTHING, accepted: true }));
export const backToPrediction = (): void => editReview(() => null);

function changePhotos<Field extends 'correction' | 'excludedFor'>(
  photos: readonly PhotoRow[],
  field: Field,
  value: (photo: PhotoRow) => Edit[Field],
): void {
  const step = (photo: PhotoRow): Step => ({
    forward: [{ photoId: photo.id, [field]: value(photo) }],
    back: [{ photoId: photo.id, [field]: photo[field] }],
  });
  inBackground(perform(photos.map(step)));
}

/** Null includes them again. */
export const exclude = (reason: string | null): void => changePhotos(photosInHand(), 'excludedFor', () => reason);

export const isDeleted = ({ id }: PhotoRow): boolean => useSession.getState().rows?.get(id)?.status === 'deleted';

export function setDeleted(deleted: boolean): void {
  const photos = photosInHand().filter((photo) => isDeleted(photo) !== deleted);
  const edit = (photoId: string, to: boolean): Edit[] => [{ photoId, isDeleted: to }];
  if (useQueue.getState().view === 'canvas') goTo(neighbour(1) ?? neighbour(-1));
  inBackground(perform(photos.map(({ id }) => ({ forward: edit(id, deleted), back: edit(id, !deleted) }))));
  if (deleted) tell(t('review.deleted', { count: photos.length }));
}

export const correctScale = (correction: ScaleCorrection, photos = photosInHand()): void =>
  changePhotos(photos, 'correction', () => correction);

/** A scale in pixels holds only for photos of the same size. */
export function listedPhotosLikeThis(): PhotoRow[] {
  const { photo } = useEditor.getState();
  const sides = ({ width, height }: PhotoRow): string => [Math.max(width, height), Math.min(width, height)].join();
  return photo
    ? [photo, ...rowsOf(useQueue.getState().ids).filter((row) => row.id !== photo.id && sides(row) === sides(photo))]
    : [];
}

export const setScaleOf = (photos: readonly PhotoRow[], pxPerCm: number): void =>
  changePhotos(photos, 'correction', ({ correction }) => ({ ...correction, pxPerCm }));
