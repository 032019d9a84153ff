import { userInfo } from 'node:os';
import type { Edit } from '#core/annotation/edits';
import type { ArgumentOf } from '#core/api/calls';
import { storeEdit } from '../store/annotations';
import { photoRow } from '../store/photos';
import { tagPhotos } from '../store/tags';
import type { Context } from './context';

export function showPhotos({ db, emit }: Context, ids: readonly string[]): void {
  emit({ kind: 'photos', rows: ids.map((id) => photoRow(db, id)) });
}

/** All of the edits or none. */
export function editPhotos(context: Context, edits: readonly Edit[]): void {
  const reviewer = userInfo().username;
  context.db.transaction(() => edits.forEach((edit) => storeEdit(context.db, edit, reviewer)));
  showPhotos(
    context,
    edits.map(({ photoId }) => photoId),
  );
}

export function changeTags(context: Context, { photoIds, add, remove }: ArgumentOf<'tagPhotos'>): void {
  tagPhotos(context.db, photoIds, add, remove);
  showPhotos(context, photoIds);
}
