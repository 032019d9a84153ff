import { Center, Group, Loader, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import { IconPhotoPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { t } from '../../core/translate';
import { ActionButton } from '../actions/ActionButton';
import { PhotoCanvas } from '../canvas/PhotoCanvas';
import { useQueue } from '../state/queue';
import { useSession } from '../state/session';
import { Filters } from './Filters';
import { Inspector } from './inspector/Inspector';
import { PhotoGrid } from './PhotoGrid';
import { PhotoList } from './PhotoList';
import { StatusBar } from './StatusBar';
import { Toolbar } from './Toolbar';

function NoPhotos(): ReactNode {
  const isComing = useSession(
    ({ rows, jobs }) => rows === null || jobs.some(({ state }) => state === 'running' || state === 'queued'),
  );
  return (
    <Center component="main" flex={1} bg="var(--panel)">
      {isComing ? (
        <Loader aria-label={t('photos.coming')} />
      ) : (
        <Stack align="center" gap="sm" maw={440}>
          <ThemeIcon size={56} variant="light" radius="xl">
            <IconPhotoPlus size={30} stroke={1.5} />
          </ThemeIcon>
          <Title order={3}>{t('photos.emptyTitle')}</Title>
          <Text c="dimmed" ta="center" size="sm">
            {t('photos.emptyAdvice')}
          </Text>
          <Group gap="xs" mt="xs">
            <ActionButton id="addFolder" variant="filled" size="sm" />
            <ActionButton id="addFiles" size="sm" />
          </Group>
        </Stack>
      )}
    </Center>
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
      {view === 'grid' ? (
        <PhotoGrid />
      ) : (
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
