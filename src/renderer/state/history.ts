import { create } from 'zustand';
import type { Review } from '#core/annotation/annotation';
import { reviewDelta, withDelta, type Edit } from '#core/annotation/edits';
import type { PhotoDetail } from '#core/project';
import { call, inBackground } from '../bridge';
import { storedReview, useEditor } from './editor';
import { goTo, openPhoto } from './navigation';
import { changeAnswer, forgetPhoto } from './queries';

/** One gesture: its deltas, and those that take it back. */
export interface Step {
  forward: Edit[];
  back: Edit[];
}

export const useHistory = create<{ done: Step[]; undone: Step[]; unsaved: number }>(() => ({
  done: [],
  undone: [],
  unsaved: 0,
}));

function edited(
  photo: PhotoDetail,
  { review: delta, correction = photo.correction, excludedFor = photo.excludedFor }: Edit,
): PhotoDetail {
  if (delta === undefined) return { ...photo, correction, excludedFor };
  const review = withDelta(photo.review, delta);
  return {
    ...photo,
    correction,
    excludedFor,
    review: review && { ...review, reviewer: '', reviewedAt: new Date().toISOString() },
  };
}

/** Shows the edits at once and stores them at once. If storing fails, the window goes back to what the store has. */
async function apply(edits: Edit[]): Promise<void> {
  for (const edit of edits) {
    changeAnswer(['photo', edit.photoId], (photo) => edited(photo, edit));
    useEditor.setState(({ photo }) => (photo?.id === edit.photoId ? { photo: edited(photo, edit), draft: null } : {}));
  }
  useHistory.setState(({ unsaved }) => ({ unsaved: unsaved + 1 }));
  try {
    await call('edit', edits);
  } catch (error) {
    useHistory.setState({ done: [], undone: [] });
    for (const { photoId } of edits) forgetPhoto(photoId);
    goTo(useEditor.getState().photoId ?? undefined);
    throw error;
  } finally {
    useHistory.setState(({ unsaved }) => ({ unsaved: unsaved - 1 }));
  }
}

export function perform(steps: Step[]): Promise<void> {
  if (steps.length === 0) return Promise.resolve();
  const step = { forward: steps.flatMap(({ forward }) => forward), back: steps.flatMap(({ back }) => back) };
  useHistory.setState(({ done }) => ({ done: [...done, step], undone: [] }));
  return apply(step.forward);
}

export function reviewStep({ id: photoId, review: before }: PhotoDetail, after: Review | null): Step {
  return {
    forward: [{ photoId, review: reviewDelta(before, after) }],
    back: [{ photoId, review: reviewDelta(after, before) }],
  };
}

/** Changes the open photo's labels, as one step. */
export function editReview(change: (review: Review) => Review | null): void {
  const { photo } = useEditor.getState();
  if (photo) inBackground(perform([reviewStep(photo, change(storedReview(photo)))]));
}

/** History runs across photos, so the photo concerned is shown: nothing changes out of sight. */
async function travel(from: 'done' | 'undone', to: 'done' | 'undone', direction: keyof Step): Promise<void> {
  const history = useHistory.getState();
  const step = history[from].at(-1);
  if (!step) return;
  useHistory.setState({ [from]: history[from].slice(0, -1), [to]: [...history[to], step] });
  const edits = step[direction];
  const saving = apply(edits);
  if (edits.length === 1 && edits[0].photoId !== useEditor.getState().photoId) await openPhoto(edits[0].photoId);
  await saving;
}

export const undo = (): void => inBackground(travel('done', 'undone', 'back'));
export const redo = (): void => inBackground(travel('undone', 'done', 'forward'));

/** So that undoing does not bring a class's old name back. */
export function renameInHistory(from: string, to: string): void {
  const { done, undone } = useHistory.getState();
  for (const { forward, back } of [...done, ...undone])
    for (const put of [...forward, ...back].flatMap(({ review }) => review?.boxes.put ?? []))
      if (put[1].label === from) put[1] = { ...put[1], label: to };
}
