import { Group, Loader, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { nameOfReason } from '#core/review/priority';
import { t } from '#core/translate';
import { ActionButton } from '../actions/ActionButton';
import { WARNING_COLOUR } from '../photos/PhotoFacts';
import { priorityIn, useSession } from '../state/session';

/** Large enough to read from the bench: whether the last photo should be taken again. */
export function WatchStrip(): ReactNode {
  const folder = useSession(({ watched }) => watched);
  const last = useSession(({ rows, lastArrived }) => rows?.get(lastArrived ?? ''));
  const doubts = useSession((session) => last && priorityIn(session, last).reasons.map(nameOfReason).join(' · '));
  return (
    folder && (
      <Group className="strip" role="status" gap="sm" wrap="nowrap">
        <Loader type="dots" size="xs" />
        <Text size="xs" truncate="start" maw="35%" title={folder}>
          <bdi>{t('watch.watching', { folder })}</bdi>
        </Text>
        {last && (
          <Text fw={650} truncate c={doubts ? WARNING_COLOUR : 'teal'}>
            {last.plantName}: {doubts || t('watch.good')}
          </Text>
        )}
        <ActionButton id="stopWatching" size="compact-xs" ml="auto" flex="none" />
      </Group>
    )
  );
}
