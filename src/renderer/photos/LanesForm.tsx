import { Autocomplete, SimpleGrid, Text } from '@mantine/core';
import { useMemo, useState, type ReactNode } from 'react';
import type { PhotoDetail } from '#core/project';
import { looseId } from '#core/sheets/match-plant';
import { LANES, type Lanes } from '#core/tasks/tray';
import type { LaneCounts } from '#core/traits/lanes';
import { t } from '#core/translate';
import { call, inBackground } from '../bridge';
import { Form } from '../frame/Form';
import { Segments } from '../frame/controls';
import { useEditor } from '../state/editor';
import { useAnswer } from '../state/queries';
import { showDialog, useSession } from '../state/session';

function Lines({ photo, found }: { photo: PhotoDetail; found: LaneCounts }): ReactNode {
  const plants = useAnswer('plants');
  const known = useMemo(
    () => [...new Set(plants?.flatMap(({ name, isPlanned }) => (isPlanned ? name : [])))],
    [plants],
  );
  const [lanes, setLanes] = useState<Lanes>(photo.lanes ?? 'rows');
  const [typed, setTyped] = useState<Partial<Record<number, string>>>(
    photo.lanes ? photo.specimens.map(({ name }) => name) : {},
  );
  const hasPlan = plants?.some(({ variety }) => variety !== null) ?? false;
  const spelt = (name: string): string =>
    known.includes(name) ? name : (known.find((each) => looseId(each) === looseId(name)) ?? name);
  const names: string[] = [];
  for (const lane of found[lanes].keys())
    names.push(typed[lane]?.trim() ? spelt(typed[lane].trim()) : (names.at(-1) ?? ''));
  const isNew = (lane: number): boolean => hasPlan && !!typed[lane]?.trim() && !known.includes(names[lane]);
  const submit = (): void =>
    inBackground(call('movePhotos', { photoIds: [photo.id], plants: names, lanes }).then(() => showDialog(null)));
  return (
    <Form submitLabel={t('settings.apply')} isValid={names[0] !== ''} onSubmit={submit}>
      <Segments
        options={LANES}
        nameOf={(each) => t(`lanes.${each}`, { count: found[each].length })}
        value={lanes}
        onChange={setLanes}
      />
      <Text size="xs" c="dimmed">
        {t('lanes.about')}
      </Text>
      <SimpleGrid cols={3} spacing="xs" verticalSpacing={4}>
        {names.map((name, lane) => (
          <Autocomplete
            key={lane}
            size="xs"
            data-autofocus={lane === 0 || undefined}
            label={t(`lanes.one.${lanes}`, { number: lane + 1 })}
            placeholder={name || t('lanes.first')}
            error={isNew(lane) && t('lanes.notPlanned')}
            limit={6}
            maxLength={200}
            data={known}
            value={typed[lane] ?? ''}
            onChange={(text) => setTyped({ ...typed, [lane]: text })}
          />
        ))}
      </SimpleGrid>
    </Form>
  );
}

/** Gives the open tray's rows or columns to different lines. */
export function LanesForm(): ReactNode {
  const photo = useEditor((editor) => editor.photo);
  const values = useSession(({ rows }) => rows?.get(photo?.id ?? '')?.values);
  const found = values?.kind === 'count' ? values.lanes : undefined;
  return photo && found ? <Lines photo={photo} found={found} /> : <Text size="sm">{t('lanes.none')}</Text>;
}
