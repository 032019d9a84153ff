import { create } from 'zustand';
import type { EditablePhoto } from '../../core/project';
import { applySheetEdit, sheetEdit } from '../../core/review/edits';
import type { Edit, Label, Sheet } from '../../core/review/review';
import { call, inBackground } from '../bridge';
import { storedSheet, useEditor } from './editor';
import { goTo, openPhoto } from './navigation';
import { changeCachedPhoto, forgetPhotos } from './photo-cache';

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
  photo: EditablePhoto,
  { sheet: delta, correction = photo.correction, excludedFor = photo.excludedFor }: Edit,
): EditablePhoto {
  if (delta === undefined) return { ...photo, correction, excludedFor };
  const sheet = applySheetEdit(photo.review, delta);
  return {
    ...photo,
    correction,
    excludedFor,
    review: sheet && { ...sheet, reviewer: '', reviewedAt: new Date().toISOString() },
  };
}

/** Shows the edits at once and stores them at once. If storing fails, the window goes back to what the store has. */
async function apply(edits: Edit[]): Promise<void> {
  for (const edit of edits) {
    changeCachedPhoto(edit.photoId, (photo) => edited(photo, edit));
    useEditor.setState(({ photo }) => (photo?.id === edit.photoId ? { photo: edited(photo, edit), draft: null } : {}));
  }
  useHistory.setState(({ unsaved }) => ({ unsaved: unsaved + 1 }));
  try {
    await call('edit', edits);
  } catch (error) {
    useHistory.setState({ done: [], undone: [] });
    forgetPhotos();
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

export function sheetStep({ id: photoId, review }: EditablePhoto, sheet: Sheet | null): Step {
  return {
    forward: [{ photoId, sheet: sheetEdit(review, sheet) }],
    back: [{ photoId, sheet: sheetEdit(sheet, review) }],
  };
}

/** Changes the open photo's labels, as one step. */
export function editSheet(change: (sheet: Sheet) => Sheet | null): void {
  const { photo } = useEditor.getState();
  if (photo) inBackground(perform([sheetStep(photo, change(storedSheet(photo)))]));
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
  const renamed = (label: Label): Label => (label.label === from ? { ...label, label: to } : label);
  for (const { forward, back } of [...done, ...undone])
    for (const { sheet } of [...forward, ...back]) if (sheet) sheet.put = sheet.put.map(renamed);
}
