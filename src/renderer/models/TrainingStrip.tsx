import { Button, Group, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { trainingFacts } from '#core/model/training-text';
import { t } from '#core/translate';
import { send } from '../bridge';
import { useModels } from './model-state';

/** On every screen, as people go on reviewing while a model trains. */
export function TrainingStrip(): ReactNode {
  const status = useModels((state) => state.status);
  if (!status || status.phase === 'stopped') return null;
  const title = t(`models.phases.${status.phase}`);
  const facts = trainingFacts(status);
  return (
    <Group className="strip" role="status" gap="sm" wrap="nowrap">
      <Text size="xs" fw={600} flex="none">
        {title}
      </Text>
      <Progress
        value={facts.length > 0 ? 100 * status.done : 100}
        striped={facts.length === 0}
        w={220}
        flex="none"
        transitionDuration={0}
        aria-label={title}
      />
      <Text size="xs" c="dimmed" className="figures" truncate>
        {facts.join(' · ')}
      </Text>
      <Button size="compact-xs" variant="default" ml="auto" onClick={() => send('stopTraining')}>
        {t('jobs.stop')}
      </Button>
    </Group>
  );
}
