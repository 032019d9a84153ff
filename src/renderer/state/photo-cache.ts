import type { EditablePhoto, PhotoRow } from '../../core/project';
import { call } from '../bridge';

const MOST_KEPT = 300;
const photos = new Map<string, { loading: Promise<EditablePhoto>; runId?: string | null }>();

/** A photo with its prediction and labels. The engine answers in order, so this has every edit sent before it. */
export function loadPhoto(id: string): Promise<EditablePhoto> {
  const known = photos.get(id);
  if (known) return known.loading;
  const entry: { loading: Promise<EditablePhoto>; runId?: string | null } = { loading: call('photo', id) };
  entry.loading.then(
    ({ runId }) => (entry.runId = runId),
    () => photos.delete(id),
  );
  photos.set(id, entry);
  if (photos.size > MOST_KEPT) photos.delete(photos.keys().next().value ?? id);
  return entry.loading;
}

export function changeCachedPhoto(id: string, change: (photo: EditablePhoto) => EditablePhoto): void {
  const entry = photos.get(id);
  if (entry) entry.loading = entry.loading.then(change);
}

export function forgetOutdatedPhotos(rows: readonly PhotoRow[]): void {
  for (const { id, runId } of rows) if (photos.get(id)?.runId !== runId) photos.delete(id);
}

export const forgetPhotos = (): void => photos.clear();
