import { Button, Group, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { draftScore, TEACHING_PHOTOS } from '#core/teach/teaching';
import { t } from '#core/translate';
import { send } from '../bridge';
import { showPhoto } from '../state/navigation';
import { useSession } from '../state/session';
import { useTeaching } from './teaching';

export function TeachingStrip(): ReactNode {
  const state = useTeaching((teaching) => teaching.state);
  const next = useSession(({ rows }) => rows?.get(state?.draft?.next?.id ?? ''));
  if (!state) return null;
  const { accepted, done, draft } = state;
  const lacking = TEACHING_PHOTOS.fewest - accepted;
  const text =
    lacking > 0
      ? t('teach.lacking', { count: lacking })
      : draft
        ? draftScore(draft)
        : t(done === null ? 'teach.waiting' : 'teach.learning');
  return (
    <Group className="strip" role="status" aria-label={t('teach.title')} gap="sm" wrap="nowrap">
      <Text size="xs" fw={600} flex="none">
        {t('teach.title')}
      </Text>
      <Text size="xs" className="figures" truncate title={text}>
        {text}
      </Text>
      {done !== null && (
        <Progress value={100 * done} w={90} flex="none" transitionDuration={0} aria-label={t('teach.learning')} />
      )}
      <Group gap="xs" ml="auto" wrap="nowrap" flex="none">
        {next?.status === 'predicted' && (
          <Button size="compact-xs" variant="light" title={next.name} onClick={() => showPhoto(next.id)}>
            {t('teach.next')}
          </Button>
        )}
        <Button size="compact-xs" disabled={!draft || done !== null} onClick={() => send('endTeaching', true)}>
          {t('teach.adopt')}
        </Button>
        <Button size="compact-xs" variant="default" onClick={() => send('endTeaching', false)}>
          {t('teach.discard')}
        </Button>
      </Group>
    </Group>
  );
}
