import { goTo } from '../state/navigation';
import { NO_FILTER, refreshQueue, useQueue } from '../state/queue';
import { useSession } from '../state/session';

export function showPhoto(id: string): void {
  refreshQueue(NO_FILTER);
  useQueue.setState({ view: 'canvas' });
  useSession.setState({ screen: 'photos' });
  goTo(id);
}
