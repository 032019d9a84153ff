import { Button, Group, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { listOf, type LeftOut } from '#core/reports/left-out';
import { t } from '#core/translate';
import { WARNING_COLOUR } from '../photos/PhotoFacts';
import { showPhoto } from '../state/navigation';

export function LeftOutStrip({ photos }: { photos: readonly LeftOut[] }): ReactNode {
  const ids = photos.map(({ photoId }) => photoId);
  return (
    photos.length > 0 && (
      <Group className="strip" gap="sm" wrap="nowrap" role="status">
        <IconAlertTriangle size={16} style={{ flex: 'none', color: WARNING_COLOUR }} />
        <Text size="xs" fw={600} flex="none">
          {t('leftOut.strip', { count: photos.length })}
        </Text>
        <Button size="compact-xs" variant="light" flex="none" onClick={() => showPhoto(ids[0], { only: ids })}>
          {t('leftOut.review')}
        </Button>
        <Text size="xs" truncate>
          {listOf(photos)}
        </Text>
      </Group>
    )
  );
}
