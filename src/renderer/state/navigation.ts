import { sort } from 'd3-array';
import { t } from '#core/translate';
import { call, inBackground, tell } from '../bridge';
import { current } from '../canvas/gesture';
import { loadPicture } from '../canvas/pictures';
import { FRESH_PHOTO, useEditor } from './editor';
import { loadPhoto } from './queries';
import { NO_FILTER, refreshQueue, useQueue, type Filter } from './queue';
import { useSession } from './session';

const PREFETCHED = [1, 2, -1];

export function neighbour(offset: number): string | undefined {
  const { ids } = useQueue.getState();
  const at = ids.indexOf(useEditor.getState().photoId ?? '');
  return at < 0 ? ids.at(0) : ids[at + offset];
}

/** Reads and never writes. The labels wait for their picture, so that they are never seen on another photo's. */
export async function openPhoto(photoId: string): Promise<void> {
  const isSame = useEditor.getState().photo?.id === photoId;
  // A stem that is half traced is not lost.
  if (!isSame) current.gesture.finish?.();
  useEditor.setState({ photoId });
  await Promise.allSettled([loadPhoto(photoId), loadPicture(photoId, 'preview')]);
  // Asked for again, as it may have been edited while the picture was loading.
  const photo = await loadPhoto(photoId);
  if (useEditor.getState().photoId !== photoId) return;
  useEditor.setState(useEditor.getState().photo?.id === photoId ? { photo } : { ...FRESH_PHOTO, photo });
  for (const id of PREFETCHED.map(neighbour))
    if (id) void Promise.allSettled([loadPhoto(id), loadPicture(id, 'preview')]);
}

export function goTo(photoId: string | undefined): void {
  if (photoId) inBackground(openPhoto(photoId));
}

export function showOnCanvas(id: string): void {
  useQueue.setState({ view: 'canvas' });
  useSession.setState({ screen: 'photos' });
  goTo(id);
}

/** From another screen, where the list's filter is out of sight. */
export function showPhoto(id: string, filter: Partial<Filter> = {}): void {
  refreshQueue({ ...NO_FILTER, ...filter });
  showOnCanvas(id);
}

async function photosOf(kind: 'plant' | 'variety', name: string): Promise<string[]> {
  if (kind === 'plant') return call('photosOfPlant', name);
  const rows = [...(useSession.getState().rows?.values() ?? [])].filter(
    ({ variety, status }) => variety === name && status !== 'deleted',
  );
  return sort(rows, ({ status }) => status === 'excluded').map(({ id }) => id);
}

export function showPhotosOf(kind: 'plant' | 'variety', name: string): void {
  const show = (ids: string[]): void =>
    ids.length > 0
      ? showPhoto(ids[0], kind === 'plant' ? { only: ids } : { variety: name })
      : tell(t('plants.noPhotoOf', { name }));
  inBackground(photosOf(kind, name).then(show));
}
