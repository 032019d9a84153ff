import { notifications } from '@mantine/notifications';
import { NOTHING, type Review } from '#core/annotation/annotation';
import type { Edit } from '#core/annotation/edits';
import { accept } from '#core/annotation/operations';
import type { PhotoRow } from '#core/project';
import type { Overrule } from '#core/traits/overrules';
import { t } from '#core/translate';
import { inBackground, tell } from '../bridge';
import { current } from '../canvas/gesture';
import { storedReview, useEditor } from './editor';
import { editReview, perform, reviewEdit } from './history';
import { goTo, neighbour } from './navigation';
import { loadPhoto } from './queries';
import { isUnreviewed, refreshQueue, useQueue } from './queue';
import { useSession } from './session';

const LEAST_LOOK_MS = 700;

export const rowsOf = (ids: Iterable<string>): PhotoRow[] =>
  [...ids].flatMap((id) => useSession.getState().rows?.get(id) ?? []);

/** The ticked photos in the grid, or else the open one. */
export function photosInHand(): PhotoRow[] {
  const { view, ticked } = useQueue.getState();
  const { photo } = useEditor.getState();
  if (view === 'grid') return rowsOf(ticked);
  if (view === 'ends') return [];
  return photo ? [photo] : [];
}

/** A photo that neither the model nor a person has looked at would be accepted as empty by mistake. */
export function canAccept(): boolean {
  const { photo, photoId } = useEditor.getState();
  if (useQueue.getState().view === 'grid') return photosInHand().some(isUnreviewed);
  if (useQueue.getState().view === 'ends') return useQueue.getState().page.length > 0;
  return (
    photo?.id === photoId &&
    photo.excludedFor === null &&
    !isDeleted(photo) &&
    (photo.prediction ?? photo.review) !== null
  );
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

/** Ticks that outlived their action would be acted on by the next, unseen. */
export const untick = (): void => useQueue.setState({ ticked: new Set() });

export async function acceptMany(rows: readonly PhotoRow[]): Promise<void> {
  untick();
  const progress = (done: number): string => t('review.accepting', { done, total: rows.length });
  const note = notifications.show({ message: progress(0), loading: true, autoClose: false });
  try {
    const steps: Edit[] = [];
    for (const { id } of rows) {
      const photo = await loadPhoto(id);
      steps.push(reviewEdit(photo, accept(storedReview(photo))));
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
  const { view, page, pageShownAt } = useQueue.getState();
  // A key that is hit twice must not accept a page that no one has seen.
  if (view === 'ends' && performance.now() - pageShownAt < LEAST_LOOK_MS) return;
  if (view !== 'canvas')
    return inBackground(acceptMany((view === 'grid' ? photosInHand() : rowsOf(page)).filter(isUnreviewed)));
  current.gesture.finish?.();
  if (useEditor.getState().photo?.review?.accepted) moveOn();
  else settle(accept);
}

export const markEmpty = (): void => settle(() => ({ ...NOTHING, accepted: true }));
export const backToPrediction = (): void => editReview(() => null);

export function changePhotos(photos: readonly PhotoRow[], change: (photo: PhotoRow) => Omit<Edit, 'photoId'>): void {
  untick();
  inBackground(perform(photos.map((photo) => ({ photoId: photo.id, ...change(photo) }))));
}

/** Null includes them again. */
export const exclude = (reason: string | null): void => changePhotos(photosInHand(), () => ({ excludedFor: reason }));

export const isDeleted = ({ id }: PhotoRow): boolean => useSession.getState().rows?.get(id)?.status === 'deleted';

export function setDeleted(deleted: boolean): void {
  const photos = photosInHand().filter((photo) => isDeleted(photo) !== deleted);
  if (useQueue.getState().view === 'canvas') goTo(neighbour(1) ?? neighbour(-1));
  changePhotos(photos, () => ({ isDeleted: deleted }));

  if (deleted) tell(t('review.deleted', { count: photos.length }));
}

export const setOverrules = (photo: PhotoRow, overrules: Overrule[]): void =>
  changePhotos([photo], () => ({ overrules }));
