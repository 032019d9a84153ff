import { Button, CloseButton, Group, Text } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import { suggestPattern } from '#core/sheets/name-pattern';
import { t } from '#core/translate';
import { send } from '../bridge';
import { showDialog, useSession, useSettings } from '../state/session';

/** From the photos that are still each a plant of their own. Not while photos are coming in. */
export function useSuggestedPattern(): string | undefined {
  const isAsked = useSettings().namePattern !== null;
  const count = useSession(({ rows, jobs }) =>
    isAsked || jobs.some(({ state }) => state === 'running') ? 0 : (rows?.size ?? 0),
  );
  // Only new photos change it, so an edit in a large project does not pay for it.
  return useMemo(() => {
    const rows = count > 0 ? useSession.getState().rows : null;
    const alone = [...(rows?.values() ?? [])].filter(
      ({ name, plantName, variety }) => variety === null && name.replace(/^.*\/|\.[^.]*$/g, '') === plantName,
    );
    return suggestPattern(alone.map(({ plantName }) => plantName));
  }, [count]);
}

export function PatternOffer(): ReactNode {
  return (
    useSuggestedPattern() && (
      <Group className="strip" gap="sm" wrap="nowrap">
        <Text size="xs">{t('pattern.offer')}</Text>
        <Button size="compact-xs" variant="light" flex="none" onClick={() => showDialog('pattern')}>
          {t('pattern.accept')}
        </Button>
        <CloseButton size="sm" ml="auto" aria-label={t('pattern.decline')} onClick={() => send('usePattern', '')} />
      </Group>
    )
  );
}
