import { Autocomplete, Switch } from '@mantine/core';
import { useMemo, useState, type ReactNode } from 'react';
import { measuredPlants } from '#core/measurement';
import { t } from '#core/translate';
import { call, inBackground } from '../bridge';
import { Form } from '../frame/Form';
import { useEditor } from '../state/editor';
import { useAnswer } from '../state/queries';
import { photosInHand, untick } from '../state/review-commands';
import { showDialog } from '../state/session';

async function moveTo(plants: string[]): Promise<void> {
  await call('movePhotos', { photoIds: photosInHand().map(({ id }) => id), plants });
  untick();
  showDialog(null);
}

/** Where a photo shows several plants, naming the first fills in the rest from the plan's order. */
export function MoveForm(): ReactNode {
  const plants = useAnswer('plants');
  const known = useMemo(() => [...new Set(plants?.map(({ name }) => name))], [plants]);
  const found = useEditor(({ photo, measurement }) =>
    photosInHand().length === 1 && photosInHand()[0].id === photo?.id ? measuredPlants(measurement).length : 0,
  );
  const [isRow, setIsRow] = useState(found > 1);
  const [typed, setTyped] = useState<Partial<Record<number, string>>>({});
  const first = plants?.some(({ name, isPlanned }) => isPlanned && name === typed[0])
    ? known.indexOf(typed[0] ?? '')
    : NaN;
  const names = Array.from({ length: isRow ? found : 1 }, (_, index) => typed[index] ?? known[first + index] ?? '');
  const isValid = new Set(names.map((name) => name.trim()).filter(Boolean)).size === names.length;
  return (
    <Form submitLabel={t('move.submit')} isValid={isValid} onSubmit={() => inBackground(moveTo(names))}>
      {found > 1 && (
        <Switch
          label={t('move.row', { count: found })}
          description={t('move.rowOrder')}
          checked={isRow}
          onChange={({ target }) => setIsRow(target.checked)}
        />
      )}
      {names.map((name, index) => (
        <Autocomplete
          key={index}
          data-autofocus={index === 0 || undefined}
          label={isRow ? t('inspector.plant', { name: index + 1 }) : t('statistics.plant')}
          description={index === 0 && t('move.about')}
          limit={6}
          maxLength={200}
          data={known}
          value={name}
          onChange={(text) => setTyped({ ...typed, [index]: text })}
        />
      ))}
    </Form>
  );
}
