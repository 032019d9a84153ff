import { Button, Group, Stack, Table, Text } from '@mantine/core';
import { useEffect, type ReactNode } from 'react';
import type { Conflict } from '#core/conflicts';
import { t } from '#core/translate';
import { call, inBackground } from '../bridge';
import { moreCaption } from '../frame/Outcome';
import { useAnswer } from '../state/queries';
import { showDialog } from '../state/session';

const MOST_SHOWN = 200;
const SIDES = ['ours', 'theirs'] as const;

export function ConflictStrip(): ReactNode {
  const count = useAnswer('countConflicts') ?? 0;
  return (
    count > 0 && (
      <Group className="strip" gap="sm" wrap="nowrap">
        <Text size="xs">{t('merge.open', { count })}</Text>
        <Button size="compact-xs" variant="light" onClick={() => showDialog('conflicts')}>
          {t('merge.show')}
        </Button>
      </Group>
    )
  );
}

/** Each side is a button that keeps it. */
export function ConflictList(): ReactNode {
  const open = useAnswer('conflicts');
  const conflicts = open ?? [];
  useEffect(() => (open?.length === 0 ? showDialog(null) : undefined), [open]);
  const settle = (some: Conflict[], keep: (typeof SIDES)[number]): void =>
    inBackground(call('settleConflicts', { ids: some.map(({ id }) => id), keep }));
  const body = conflicts.slice(0, MOST_SHOWN).map((conflict) => [
    conflict.subject,
    conflict.what,
    ...SIDES.map((side) => (
      <Button size="compact-sm" fw={400} variant="default" maw={280} onClick={() => settle([conflict], side)}>
        {conflict[side]}
      </Button>
    )),
    conflict.source,
  ]);
  const head = (['subject', 'what', 'ours', 'theirs', 'source'] as const).map((column) => t(`merge.columns.${column}`));
  const caption = moreCaption(conflicts, body);
  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        {t('merge.about')}
      </Text>
      <Table fz="sm" verticalSpacing={4} data={{ head, body, caption }} />
      <Group justify="flex-end" gap="xs">
        {SIDES.map((side) => (
          <Button key={side} variant="default" onClick={() => settle(conflicts, side)}>
            {t(`merge.all.${side}`)}
          </Button>
        ))}
      </Group>
    </Stack>
  );
}
