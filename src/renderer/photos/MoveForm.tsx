import { Autocomplete } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { t } from '../../core/translate';
import { call, inBackground, useAnswer } from '../bridge';
import { Form } from '../frame/Form';
import { reloadPhotos } from '../state/follow-engine';
import { photosInHand } from '../state/review-commands';
import { showDialog } from '../state/session';

async function moveTo(plant: string): Promise<void> {
  await call('movePhotos', { photoIds: photosInHand().map(({ id }) => id), plant });
  showDialog(null);
  await reloadPhotos();
}

export function MoveForm(): ReactNode {
  const plants = useAnswer('plants') ?? [];
  const [name, setName] = useState('');
  return (
    <Form submitLabel={t('move.submit')} isValid={name.trim() !== ''} onSubmit={() => inBackground(moveTo(name))}>
      <Autocomplete
        data-autofocus
        label={t('statistics.plant')}
        description={t('move.about')}
        limit={6}
        maxLength={200}
        data={[...new Set(plants.map((plant) => plant.name))]}
        value={name}
        onChange={setName}
      />
    </Form>
  );
}
