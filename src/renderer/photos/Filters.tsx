import { ActionIcon, Button, Group, Indicator, NativeSelect, Progress, Stack, Text, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconFilter, IconSearch } from '@tabler/icons-react';
import { useMemo, type ReactNode } from 'react';
import { FLAGS } from '#core/photo-result';
import { PHOTO_STATUSES } from '#core/project';
import { t } from '#core/translate';
import { ActionButton } from '../actions/ActionButton';
import { SEARCH_FIELD } from '../actions/review-actions';
import { goTo } from '../state/navigation';
import { NO_FILTER, refreshQueue, useQueue, type Filter } from '../state/queue';
import { useSession } from '../state/session';

const PHOTO_FLAGS = FLAGS.filter((flag) => flag !== 'notMeasured' && flag !== 'noDiscDiameter');

function Choice({
  field,
  options,
}: {
  field: Exclude<keyof Filter, 'search' | 'only'>;
  options: { value: string; label: string }[];
}): ReactNode {
  const value = useQueue((queue) => queue[field]);
  return (
    <NativeSelect
      size="xs"
      aria-label={t(`filters.${field}.name`)}
      data={field === 'order' ? options : [{ value: '', label: t(`filters.${field}.any`) }, ...options]}
      value={value ?? ''}
      onChange={({ target }) => {
        refreshQueue({ [field]: target.value || null });
        // Back to the keys of the canvas, which a focused list would swallow.
        if (target.matches(':hover')) target.blur();
      }}
    />
  );
}

function useTally(): { total: number; settled: number; waiting: number; varieties: string[] } {
  const rows = useSession((session) => session.rows);
  return useMemo(() => {
    let [total, settled, waiting] = [0, 0, 0];
    const varieties = new Set<string>();
    for (const { status, variety } of rows?.values() ?? []) {
      if (status !== 'deleted') total++;
      if (status === 'accepted' || status === 'excluded') settled++;
      if (status === 'waiting') waiting++;
      if (variety !== null) varieties.add(variety);
    }
    return { total, settled, waiting, varieties: [...varieties].sort() };
  }, [rows]);
}

export function Filters(): ReactNode {
  const [isOpen, { toggle }] = useDisclosure();
  const search = useQueue((queue) => queue.search);
  const listed = useQueue((queue) => queue.ids.length);
  const isFiltered = useQueue(({ status, variety, flag, only }) => (status ?? variety ?? flag ?? only) !== null);
  const isIdle = useSession(({ jobs }) => jobs.every(({ state }) => state === 'finished'));
  const { total, settled, waiting, varieties } = useTally();
  return (
    <Stack className="section" gap={6} px={10}>
      <Group gap={6} wrap="nowrap">
        <TextInput
          id={SEARCH_FIELD}
          size="xs"
          flex={1}
          leftSection={<IconSearch size={14} />}
          placeholder={t('filters.search')}
          aria-label={t('filters.search')}
          value={search}
          onChange={({ target }) => refreshQueue({ search: target.value })}
          onKeyDown={({ key, currentTarget, nativeEvent }) => {
            if (nativeEvent.isComposing) return;
            if (key === 'Enter') goTo(useQueue.getState().ids.at(0));
            if (key === 'Enter' || key === 'Escape') currentTarget.blur();
          }}
        />
        <Indicator disabled={!isFiltered} size={8} offset={3}>
          <ActionIcon
            size={30}
            display="flex"
            variant={isOpen ? 'light' : 'default'}
            aria-label={t('filters.show')}
            aria-expanded={isOpen}
            onClick={toggle}
          >
            <IconFilter size={16} />
          </ActionIcon>
        </Indicator>
      </Group>
      {isOpen && (
        <>
          <Choice
            field="status"
            options={(['unreviewed', ...PHOTO_STATUSES] as const).map((value) => ({
              value,
              label: t(`statuses.${value}`),
            }))}
          />
          <Choice field="flag" options={PHOTO_FLAGS.map((value) => ({ value, label: t(`flags.${value}.name`) }))} />
          {varieties.length > 0 && (
            <Choice field="variety" options={varieties.map((value) => ({ value, label: value }))} />
          )}
        </>
      )}
      <Choice
        field="order"
        options={(['doubt', 'name'] as const).map((value) => ({ value, label: t(`orders.${value}`) }))}
      />
      <Group gap="xs" wrap="nowrap" mt={2}>
        <Text size="xs" c="dimmed" className="figures" flex="none">
          {t('photos.reviewed', { settled, total })}
        </Text>
        <Progress
          flex={1}
          size="xs"
          value={(100 * settled) / (total || 1)}
          aria-label={t('photos.reviewed', { settled, total })}
        />
      </Group>
      {(isFiltered || search !== '') && (
        <Button size="compact-xs" variant="subtle" onClick={() => refreshQueue(NO_FILTER)}>
          {t('filters.clear', { count: listed })}
        </Button>
      )}
      {waiting > 0 && isIdle && (
        <ActionButton id="predict" variant="light">
          {t('photos.measureWaiting', { count: waiting })}
        </ActionButton>
      )}
    </Stack>
  );
}
