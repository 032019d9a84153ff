import { notifications } from '@mantine/notifications';
import { create } from 'zustand';
import { NOTHING, type Review } from '#core/annotation/annotation';
import { reviewDelta, withDelta, type Edit } from '#core/annotation/edits';
import { stepText, type StepName } from '#core/history';
import type { PhotoDetail } from '#core/project';
import { t } from '#core/translate';
import { call, inBackground } from '../bridge';
import { storedReview, useEditor } from './editor';
import { goTo, openPhoto } from './navigation';
import { changeAnswer, forgetPhoto, queries } from './queries';

export const useHistory = create(() => ({ canUndo: false, canRedo: false, unsaved: 0 }));

/** An undo or a redo that is on its way. An edit waits for it, as it is a delta from what that leaves. */
let travelling: Promise<unknown> | undefined;

function edited(photo: PhotoDetail, edit: Edit): PhotoDetail {
  const {
    review: delta,
    correction = photo.correction,
    overrules = photo.overrules,
    excludedFor = photo.excludedFor,
  } = edit;
  const review = delta && {
    ...NOTHING,
    accepted: false,
    ...withDelta(photo.review, delta),
    reviewer: '',
    reviewedAt: new Date().toISOString(),
  };
  return { ...photo, correction, overrules, excludedFor, review: review === undefined ? photo.review : review };
}

async function saving<T>(work: Promise<T>): Promise<T> {
  useHistory.setState(({ unsaved }) => ({ unsaved: unsaved + 1 }));
  return work.finally(() => useHistory.setState(({ unsaved }) => ({ unsaved: unsaved - 1 })));
}

/** Shows the edits at once and stores them at once, as one step. If storing fails, the window goes back to what the store has. */
export async function perform(edits: Edit[]): Promise<void> {
  if (edits.length === 0) return;
  for (const edit of edits) {
    changeAnswer(['photo', edit.photoId], (photo) => edited(photo, edit));
    useEditor.setState(({ photo }) => (photo?.id === edit.photoId ? { photo: edited(photo, edit), draft: null } : {}));
  }
  useHistory.setState({ canUndo: true, canRedo: false });
  try {
    await saving(call('edit', edits));
  } catch (error) {
    for (const { photoId } of edits) forgetPhoto(photoId);
    goTo(useEditor.getState().photoId ?? undefined);
    throw error;
  }
}

export const reviewEdit = ({ id: photoId, review: before }: PhotoDetail, after: Review | null): Edit => ({
  photoId,
  review: reviewDelta(before, after),
  isAccepting: after?.accepted && !before?.accepted,
});

/** Changes the open photo's labels, as one step. */
export function editReview(change: (review: Review) => Review | null): void {
  const { photo } = useEditor.getState();
  if (!photo) return;
  if (travelling)
    return inBackground(travelling.then(() => useEditor.getState().photo?.id === photo.id && editReview(change)));
  inBackground(perform([reviewEdit(photo, change(storedReview(photo)))]));
}

/** History runs across photos, so the photo concerned is shown, and every step is named: nothing changes unseen. */
async function takeStep(way: 'undo' | 'redo'): Promise<StepName | null> {
  const step = await call(way);
  if (!step) return null;
  notifications.hide('history');
  notifications.show({ id: 'history', message: t(`history.${way}`, { step: stepText(step) }), autoClose: 2500 });
  const { photoIds = [], reading } = step;
  photoIds.forEach(forgetPhoto);
  if (reading) await queries.invalidateQueries({ queryKey: ['plants'] });
  const shown = photoIds.length === 1 ? photoIds[0] : photoIds.find((id) => id === useEditor.getState().photoId);
  if (shown) await openPhoto(shown);
  return step;
}

export function travel(way: 'undo' | 'redo'): Promise<StepName | null> {
  const step = saving(Promise.resolve(travelling).then(() => takeStep(way)));
  const ended: Promise<unknown> = Promise.allSettled([step]).then(
    () => travelling === ended && (travelling = undefined),
  );
  travelling = ended;
  return step;
}
