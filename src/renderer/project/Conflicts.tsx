import { Anchor, Button, Group, SimpleGrid, Stack, Table, Text } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';
import type { Conflict, Verdict } from '#core/conflicts';
import { t } from '#core/translate';
import { call, inBackground } from '../bridge';
import { moreCaption } from '../frame/Outcome';
import { Section } from '../frame/Section';
import { SkeletonPicture } from '../photos/SkeletonPicture';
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

function BothPictures({ id, onKeep }: { id: string; onKeep: (keep: Verdict) => void }): ReactNode {
  const pictures = useAnswer('conflictPictures', id);
  return (
    pictures && (
      <SimpleGrid cols={2} spacing="xs" className="conflict-pictures">
        {SIDES.map((side, index) => (
          <Stack key={side} gap={4}>
            <SkeletonPicture
              photo={{ ...pictures, id: pictures.photoId }}
              annotation={pictures[side]}
              beside={pictures[SIDES[1 - index]]}
            />
            <Button size="xs" variant="light" onClick={() => onKeep(side)}>
              {t(`merge.keep.${side}`)}
            </Button>
          </Stack>
        ))}
      </SimpleGrid>
    )
  );
}

/** Each side is a button that keeps it. */
export function ConflictList(): ReactNode {
  const open = useAnswer('conflicts');
  const conflicts = open ?? [];
  useEffect(() => (open?.length === 0 ? showDialog(null) : undefined), [open]);
  const settle = (some: Conflict[], keep: Verdict): void =>
    inBackground(call('settleConflicts', { ids: some.map(({ id }) => id), keep }));
  const [wanted, setWanted] = useState<string>();
  const ofLabels = conflicts.filter(({ kind }) => kind === 'labels');
  const shown = ofLabels.find(({ id }) => id === wanted) ?? ofLabels.at(0);
  const body = conflicts.slice(0, MOST_SHOWN).map((conflict) => [
    conflict.kind === 'labels' ? (
      <Anchor
        component="button"
        inherit
        fw={conflict === shown ? 700 : undefined}
        onClick={() => setWanted(conflict.id)}
      >
        {conflict.subject}
      </Anchor>
    ) : (
      conflict.subject
    ),
    conflict.what,
    ...SIDES.map((side) => (
      <Button
        size="compact-sm"
        fw={400}
        variant="default"
        maw={280}
        h="auto"
        py={3}
        styles={{ label: { whiteSpace: 'normal' } }}
        onClick={() => settle([conflict], side)}
      >
        {conflict[side]}
      </Button>
    )),
    conflict.source,
    conflict.kind === 'namesake' && (
      <Button size="compact-sm" variant="light" onClick={() => settle([conflict], 'both')}>
        {t('merge.both')}
      </Button>
    ),
  ]);
  const head = (['subject', 'what', 'ours', 'theirs', 'source'] as const).map((column) => t(`merge.columns.${column}`));
  const caption = moreCaption(conflicts, body);
  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        {t('merge.about')}
      </Text>
      {shown && (
        <Section title={t('merge.pictures', { name: shown.subject })}>
          <BothPictures id={shown.id} onKeep={(keep) => settle([shown], keep)} />
        </Section>
      )}
      <Table fz="sm" verticalSpacing={4} data={{ head: [...head, ''], body, caption }} />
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
