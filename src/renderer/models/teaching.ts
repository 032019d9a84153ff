import { create } from 'zustand';
import type { TeachingState } from '#core/teach/teaching';
import { send } from '../bridge';
import { useEditor } from '../state/editor';
import { useQueue } from '../state/queue';
import { useSession } from '../state/session';

/** So many photos from the open one on are given the draft's boxes. */
const UPCOMING = 12;

export const useTeaching = create<{ state: TeachingState | null }>(() => ({ state: null }));

function follow(): void {
  const { ids } = useQueue.getState();
  const at = Math.max(0, ids.indexOf(useEditor.getState().photoId ?? ''));
  send('teach', ids.slice(at, at + UPCOMING));
}

export function startTeaching(): void {
  useSession.setState({ screen: 'photos' });
  useQueue.setState({ view: 'canvas' });
  follow();
}

const followIfOn = (): void => void (useTeaching.getState().state && follow());
useEditor.subscribe((now, before) => now.photoId !== before.photoId && followIfOn());

window.internode.listen((event) => {
  if (event.kind === 'teaching') useTeaching.setState({ state: event.state });
  else if (event.kind === 'engineRestarted') useTeaching.setState({ state: null });
  else if (event.kind === 'history' || event.kind === 'changed') followIfOn();
});
