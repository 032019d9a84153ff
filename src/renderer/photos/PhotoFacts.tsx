import { Group, Text } from '@mantine/core';
import { IconBan, IconCircleCheckFilled, IconClock, IconPencil, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { PhotoRow, Summary } from '../../core/project';
import { nameOfReason } from '../../core/review/doubt';
import { t } from '../../core/translate';
import { doubtIn, useSession } from '../state/session';

export const WARNING_COLOUR = 'light-dark(#b8480a, var(--mantine-color-orange-4))';
const STATUS_ICONS = {
  waiting: IconClock,
  predicted: null,
  edited: IconPencil,
  accepted: IconCircleCheckFilled,
  excluded: IconBan,
  deleted: IconTrash,
};

const factsOf = ({ plant, counts = {} }: Summary): string[] =>
  plant
    ? [t('photos.nodes', { count: plant.nodes }), t('photos.branches', { count: plant.branches })]
    : Object.entries(counts)
        .sort()
        .map(([label, count]) => `${count} ${label}`);

/** Two lines: the photo's name, height or count, and status; then why it is in doubt, or else its counts. */
export function PhotoFacts({ row }: { row: PhotoRow }): ReactNode {
  const { headline, reasons } = useSession((session) => doubtIn(session, row));
  const { name, status, summary, excludedFor, variety } = row;
  const Icon = STATUS_ICONS[status];
  const isInDoubt = reasons.length > 0 && status !== 'accepted' && status !== 'excluded';
  const facts = summary ? factsOf(summary) : [];
  const counts = facts.length > 0 ? [...facts, variety] : undefined;
  const detail =
    excludedFor ??
    (isInDoubt ? reasons.map(nameOfReason) : (counts ?? [t(summary ? 'photos.nothingHere' : 'statuses.waiting')]))
      .filter(Boolean)
      .join(' · ');
  return (
    <div style={{ flex: 1, minWidth: 0, opacity: status === 'excluded' ? 0.6 : 1 }}>
      <Group gap={5} wrap="nowrap">
        <Text size="sm" fw={550} truncate="start" title={name}>
          <bdi>{name}</bdi>
        </Text>
        {Icon && (
          <Icon
            size={15}
            style={{ flex: 'none' }}
            color={status === 'accepted' ? 'var(--mantine-color-teal-7)' : 'gray'}
            role="img"
            aria-label={t(`statuses.${status}`)}
          />
        )}
        {headline !== null && (
          <Text size="xs" ml="auto" flex="none" className="figures">
            {summary?.counts ? headline : t('units.cm', { value: headline.toFixed(1) })}
          </Text>
        )}
      </Group>
      <Text size="xs" c={isInDoubt ? WARNING_COLOUR : 'dimmed'} truncate title={detail}>
        {detail}
      </Text>
    </div>
  );
}
