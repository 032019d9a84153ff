import { Badge, Group, Stack, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { timeText } from '#core/dates';
import type { PhotoDetail, PhotoRow } from '#core/project';
import { nameOfReason, type Reason } from '#core/review/priority';
import { taskOf } from '#core/tasks/definitions';
import { t } from '#core/translate';
import { ActionButton, ActionIconButton } from '../../actions/ActionButton';
import { useEditor } from '../../state/editor';
import { priorityIn, useSession } from '../../state/session';
import { WARNING_COLOUR } from '../PhotoFacts';
import { ClassList } from './ClassList';
import { LineTable } from './LineTable';
import { Remedies } from './Remedies';
import { ScalePanel } from './ScalePanel';
import { SelectionPanel } from './SelectionPanel';
import { TraitTable } from './TraitTable';

const STATUS_COLOURS = {
  waiting: 'gray',
  predicted: 'blue',
  edited: 'grape',
  accepted: 'teal',
  excluded: 'gray',
  deleted: 'red',
};

function Heading({
  photo: { review, excludedFor, task, specimens },
  row,
}: {
  photo: PhotoDetail;
  row: PhotoRow;
}): ReactNode {
  const when = review && timeText(review.reviewedAt);
  return (
    <Stack className="section" gap={2}>
      <Group justify="space-between" wrap="nowrap" gap="xs">
        <Text component="h2" fw={650} truncate title={row.name}>
          {row.name}
        </Text>
        <Badge variant="light" tt="none" flex="none" color={STATUS_COLOURS[row.status]}>
          {t(`statuses.${row.status}`)}
        </Badge>
      </Group>
      <Text size="xs" c="dimmed" truncate>
        {[
          t(taskOf(task).kind === 'skeleton' ? 'inspector.plant' : 'inspector.sample', {
            name: specimens.length > 1 ? [...new Set(specimens.map(({ name }) => name))].join(', ') : row.plantName,
          }),
          specimens.length === 1 && row.variety,
          `${row.width} × ${row.height}`,
        ]
          .filter(Boolean)
          .join(' · ')}
      </Text>
      {row.tags.length > 0 && (
        <Group gap={4}>
          {row.tags.map((tag) => (
            <Badge key={tag} size="sm" variant="default" tt="none">
              {tag}
            </Badge>
          ))}
        </Group>
      )}
      {review && (
        <Text size="xs" c="dimmed">
          {t('inspector.reviewedBy', { who: review.reviewer || t('inspector.you'), when })}
        </Text>
      )}
      {row.status === 'deleted' && <ActionButton id="undelete" size="compact-xs" />}
      {excludedFor !== null && (
        <Group gap="xs" justify="space-between" wrap="nowrap">
          <Text size="xs">{t('inspector.excludedFor', { reason: excludedFor })}</Text>
          <ActionButton id="include" size="compact-xs" flex="none" />
        </Group>
      )}
    </Stack>
  );
}

function Reasons({ photo, row }: { photo: PhotoDetail; row: PhotoRow }): ReactNode {
  const { reasons } = useSession((session) => priorityIn(session, row));
  const advice = (reason: Reason): ReactNode =>
    (reason.kind === 'flag' || reason.kind === 'stray') && (
      <Text span inherit c="dimmed">
        {t(reason.kind === 'flag' ? `flags.${reason.flag}.advice` : 'stray.advice')}
      </Text>
    );
  return (
    reasons.length > 0 && (
      <Stack className="section" gap={6} role="list" aria-label={t('columns.flags')}>
        {reasons.map((reason) => (
          <Group key={nameOfReason(reason)} role="listitem" gap={8} wrap="nowrap" align="flex-start">
            <IconAlertTriangle size={16} style={{ flex: 'none', color: WARNING_COLOUR }} />
            <Stack gap={4} flex={1} miw={0}>
              <Text size="xs">
                <Text span inherit fw={600}>
                  {t('inspector.reason', { reason: nameOfReason(reason) })}
                </Text>{' '}
                {advice(reason)}
              </Text>
              <Remedies photo={photo} reason={reason} />
            </Stack>
          </Group>
        ))}
      </Stack>
    )
  );
}

export function Inspector(): ReactNode {
  const photo = useEditor((editor) => editor.photo);
  const row = useSession(({ rows }) => rows?.get(photo?.id ?? ''));
  return (
    <aside className="column inspector" aria-label={t('inspector.name')}>
      <div className="scroll">
        {photo && row && (
          <>
            <Heading photo={photo} row={row} />
            <Reasons photo={photo} row={row} />
            <ScalePanel photo={photo} />
            <TraitTable photo={photo} />
            {taskOf(photo.task).hasLanes && <LineTable photo={photo} row={row} />}
            <ClassList photo={photo} />
          </>
        )}
      </div>
      <SelectionPanel />
      <Group gap={4} p={10} wrap="nowrap" style={{ borderTop: 'var(--line)' }}>
        <ActionIconButton id="previous" />
        <ActionButton id="accept" variant="filled" flex={1} />
        <ActionIconButton id="next" />
        <ActionIconButton id="exclude" />
      </Group>
    </aside>
  );
}
