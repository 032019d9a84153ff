import { IconPhotoPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { t } from '#core/translate';
import { ActionButton } from '../actions/ActionButton';
import { PhotoCanvas } from '../canvas/PhotoCanvas';
import { EmptyScreen, Waiting } from '../frame/EmptyScreen';
import { TaskSelect } from '../frame/TaskSelect';
import { useQueue } from '../state/queue';
import { useSession } from '../state/session';
import { Filters } from './Filters';
import { PhotoGrid } from './PhotoGrid';
import { PhotoList } from './PhotoList';
import { QuickPass } from './QuickPass';
import { StatusBar } from './StatusBar';
import { Toolbar } from './Toolbar';
import { Inspector } from './inspector/Inspector';

function NoPhotos(): ReactNode {
  const isComing = useSession(
    ({ rows, jobs }) => rows === null || jobs.some(({ state }) => state === 'running' || state === 'queued'),
  );
  if (isComing) return <Waiting />;
  return (
    <EmptyScreen icon={IconPhotoPlus} title={t('photos.emptyTitle')} advice={t('photos.emptyAdvice')}>
      <TaskSelect w="100%" mb="xs" />
      <ActionButton id="addFolder" variant="filled" size="sm" />
      <ActionButton id="addFiles" size="sm" />
      <ActionButton id="watchFolder" size="sm" />
    </EmptyScreen>
  );
}

export function PhotosScreen(): ReactNode {
  const hasPhotos = useSession(({ rows }) => Boolean(rows?.size));
  const view = useQueue((queue) => queue.view);
  if (!hasPhotos) return <NoPhotos />;
  return (
    <main className="workbench">
      <nav className="column queue" aria-label={t('photos.list')}>
        <Filters />
        <PhotoList />
      </nav>
      {view === 'grid' && <PhotoGrid />}
      {view === 'ends' && <QuickPass />}
      {view === 'canvas' && (
        <>
          <div className="column">
            <Toolbar />
            <PhotoCanvas />
            <StatusBar />
          </div>
          <Inspector />
        </>
      )}
    </main>
  );
}
