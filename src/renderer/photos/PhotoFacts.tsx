import { Group, Text } from '@mantine/core';
import { IconBan, IconCircleCheckFilled, IconClock, IconPencil, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { mainStemsIn, type PixelValues } from '#core/pixel-values';
import type { PhotoRow } from '#core/project';
import { classTitle } from '#core/review/classes';
import { nameOfReason } from '#core/review/priority';
import { overruled, overrulesFor, type Overrule } from '#core/traits/overrules';
import { t } from '#core/translate';
import { priorityIn, useSession } from '../state/session';

export const WARNING_COLOUR = 'light-dark(#b8480a, var(--mantine-color-orange-4))';
const STATUS_ICONS = {
  waiting: IconClock,
  predicted: null,
  edited: IconPencil,
  accepted: IconCircleCheckFilled,
  excluded: IconBan,
  deleted: IconTrash,
};

const factsOf = (values: PixelValues, overrules: readonly Overrule[]): string[] =>
  values.kind === 'skeleton' && values.plants.length > 0
    ? values.plants
        .slice(0, 1)
        .map(({ nodes, stems }) =>
          overruled<Record<'nodes' | 'branches', number | null>>(
            { nodes, branches: stems - 1 },
            overrulesFor(overrules, mainStemsIn(values), 0),
          ),
        )
        .flatMap((counts) =>
          (['nodes', 'branches'] as const).flatMap((name) =>
            counts[name] === null ? [] : t(`photos.${name}`, { count: counts[name] }),
          ),
        )
    : Object.entries(values.counts ?? {})
        .sort()
        .map(([label, count]) => `${count} ${classTitle(label)}`);

/** Two lines: the photo's name, height or count, and status; then why it is in doubt, or else its counts. */
export function PhotoFacts({ row }: { row: PhotoRow }): ReactNode {
  const { headline, reasons } = useSession((session) => priorityIn(session, row));
  const { name, status, values, excludedFor, variety } = row;
  const Icon = STATUS_ICONS[status];
  const isInDoubt = reasons.length > 0 && status !== 'accepted' && status !== 'excluded';
  const facts = values ? factsOf(values, row.overrules) : [];
  const counts = facts.length > 0 ? [...facts, variety] : undefined;
  const detail =
    excludedFor ??
    (isInDoubt ? reasons.map(nameOfReason) : (counts ?? [t(values ? 'photos.nothingHere' : 'statuses.waiting')]))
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
            {values?.kind === 'count' ? headline : t('units.cm', { value: headline.toFixed(1) })}
          </Text>
        )}
      </Group>
      <Text size="xs" c={isInDoubt ? WARNING_COLOUR : 'dimmed'} truncate title={detail}>
        {detail}
      </Text>
    </div>
  );
}
