import './models.css';
import { Badge, Button, Group, Stack, Text, UnstyledButton } from '@mantine/core';
import { IconFileImport } from '@tabler/icons-react';
import { useEffect, type ReactNode } from 'react';
import { t } from '#core/translate';
import { send } from '../bridge';
import { Waiting } from '../frame/EmptyScreen';
import { Segments } from '../frame/controls';
import { useAnswer } from '../state/queries';
import { DetectionControls, DetectionReportView } from './DetectionReportView';
import { ModelDetail, originOf } from './ModelDetail';
import { TrainingPanel } from './TrainingPanel';
import { useModels } from './model-state';

function Choice(props: { hash: string | null; name: string; note: string; isInUse?: boolean }): ReactNode {
  const { hash, name, note, isInUse } = props;
  const isChosen = useModels(({ chosen }) => chosen === hash);
  return (
    <UnstyledButton
      className="model-choice"
      aria-current={isChosen}
      onClick={() => useModels.setState({ chosen: hash })}
    >
      <Group justify="space-between" wrap="nowrap" gap="xs">
        <Text size="sm" fw={600} truncate>
          {name}
        </Text>
        {isInUse && (
          <Badge size="sm" variant="light" flex="none">
            {t('models.inUse')}
          </Badge>
        )}
      </Group>
      <Text size="xs" c="dimmed">
        {note}
      </Text>
    </UnstyledButton>
  );
}

function ModelList(): ReactNode {
  const models = useAnswer('models');
  const chosen = useModels((state) => models?.find(({ hash }) => hash === state.chosen));
  const phase = useModels(({ status }) => status?.phase);
  if (!models) return <Waiting />;
  return (
    <div className="models">
      <nav className="scroll queue" aria-label={t('screens.models')}>
        <Choice
          hash={null}
          name={t('models.training.title')}
          note={phase ? t(`models.phases.${phase}`) : t('models.training.note')}
        />
        {models.map((model) => (
          <Choice key={model.hash} {...model} note={originOf(model)} />
        ))}
      </nav>
      <div className="scroll" style={{ userSelect: 'text' }}>
        <Stack p="xl" gap="lg" maw={980}>
          {chosen ? <ModelDetail model={chosen} /> : <TrainingPanel />}
        </Stack>
      </div>
    </div>
  );
}

export function ModelsScreen(): ReactNode {
  const view = useModels((state) => state.view);
  const training = useAnswer('training');
  useEffect(() => training && useModels.setState(training), [training]);
  return (
    <main className="column" style={{ flex: 1 }}>
      <Group className="bar" gap="xs" wrap="nowrap">
        <Segments
          options={['models', 'report'] as const}
          nameOf={(each) => t(each === 'models' ? 'models.list' : 'models.report.title')}
          value={view}
          onChange={(each) => useModels.setState({ view: each })}
        />
        {view === 'report' ? (
          <DetectionControls />
        ) : (
          <Button
            size="xs"
            variant="default"
            ml="auto"
            leftSection={<IconFileImport size={16} />}
            onClick={() => send('addModel')}
          >
            {t('models.add')}
          </Button>
        )}
      </Group>
      {view === 'report' ? <DetectionReportView /> : <ModelList />}
    </main>
  );
}
