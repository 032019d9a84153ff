import { Anchor, Button, Group, Spoiler, Table, Text, Title } from '@mantine/core';
import Markdown from 'markdown-to-jsx';
import type { ReactNode } from 'react';
import { timeText } from '#core/dates';
import type { ModelComparison, ModelEntry } from '#core/model/catalogue';
import { comparisonRows, comparisonVerdict } from '#core/model/training-text';
import { t } from '#core/translate';
import { call, inBackground, send, tell } from '../bridge';
import { Section } from '../frame/Section';
import { showPhoto } from '../state/navigation';
import { TrainingProblem } from './TrainingPanel';
import { useIsBusy, useModels } from './model-state';

const MOST_PHOTOS_NAMED = 300;
/** The page goes nowhere, so a card's links are plain text. */
const CARD_OPTIONS = {
  disableParsingRawHTML: true,
  overrides: { a: ({ children }: { children: ReactNode }) => children, h1: () => null },
};

export const originOf = ({ origin, createdAt }: ModelEntry): string =>
  t(`models.origins.${origin}`, {
    date: createdAt && timeText(createdAt),
  });

function Comparison({ name, comparison }: { name: string; comparison: ModelComparison }): ReactNode {
  const { old } = comparison;
  const body = comparisonRows(comparison).map((row) => [
    row.name,
    ...(old ? [row.old] : []),
    <b key="value">{row.value}</b>,
    row.verdict !== 'same' && (
      <Text key="verdict" size="xs" ta="left" c={row.verdict === 'better' ? 'teal' : 'red'}>
        {t(`models.comparison.verdicts.${row.verdict}`)}
      </Text>
    ),
  ]);
  return (
    <>
      <Text size="sm" mb={6} maw={640}>
        {comparisonVerdict(comparison)}
      </Text>
      <Table
        className="scores"
        fz="sm"
        verticalSpacing={4}
        tabularNums
        data={{ head: ['', ...(old ? [old.name] : []), name, ''], body }}
      />
    </>
  );
}

function TrainedOn({ model: { training, trainedOn } }: { model: ModelEntry }): ReactNode {
  if (!training) return <Text size="sm">{t('models.trainedElsewhere')}</Text>;
  const { minutes, steps, from, isTaught } = training;
  return (
    <>
      <Text size="sm" mb={4}>
        {t(isTaught ? 'teach.made' : from ? 'models.trainedFrom' : 'models.trainedAnew', { from, minutes, steps })}{' '}
        {t('models.learnedFrom', { count: trainedOn.length })}
      </Text>
      <Spoiler maxHeight={64} showLabel={t('models.more')} hideLabel={t('models.fewer')} fz="xs">
        <Group gap="sm" style={{ rowGap: 2 }}>
          {trainedOn.slice(0, MOST_PHOTOS_NAMED).map(({ id, name }) => (
            <Anchor key={id} component="button" size="xs" onClick={() => showPhoto(id)}>
              {name}
            </Anchor>
          ))}
          {trainedOn.length > MOST_PHOTOS_NAMED && t('jobs.more', { count: trainedOn.length - MOST_PHOTOS_NAMED })}
        </Group>
      </Spoiler>
    </>
  );
}

async function save({ hash, name }: ModelEntry): Promise<void> {
  const saved = await call('saveModel', { hash, name });
  if (saved !== null) tell(t('header.savedAs', { name: saved }));
}

export function ModelDetail({ model }: { model: ModelEntry }): ReactNode {
  const { hash, name, origin, isInUse, classes, card, comparison } = model;
  const isBusy = useIsBusy();
  const isComparing = useModels(({ status }) => status?.phase === 'comparing');
  const isOwn = origin !== 'shipped';
  return (
    <>
      <div>
        <Title order={2} size="h3">
          {name}
        </Title>
        <Text size="sm" c="dimmed">
          {[originOf(model), t('models.classes', { names: classes.join(', ') })].join(' · ')}
        </Text>
      </div>
      <Group gap="xs">
        {isInUse ? (
          <Button onClick={() => send('predict')}>{t('models.measureWith')}</Button>
        ) : (
          <Button onClick={() => send('adoptModel', hash)}>{t('models.adopt')}</Button>
        )}
        {isOwn && (
          <>
            <Button
              variant="default"
              disabled={isBusy}
              loading={isComparing}
              onClick={() => send('compareModel', hash)}
            >
              {t('models.compare')}
            </Button>
            <Button variant="default" onClick={() => inBackground(save(model))}>
              {t('models.save')}
            </Button>
            <Button variant="subtle" color="red" disabled={isBusy || isInUse} onClick={() => send('removeModel', hash)}>
              {t('models.remove')}
            </Button>
          </>
        )}
      </Group>
      <Text size="xs" c="dimmed" mt={-10}>
        {t(isInUse ? 'models.inUseAdvice' : 'models.adoptAdvice')}
      </Text>
      {isOwn && <TrainingProblem />}
      {comparison && (
        <Section title={t(comparison.isLeftOut ? 'teach.comparison.title' : 'models.comparison.title')}>
          <Comparison name={name} comparison={comparison} />
        </Section>
      )}
      {card === null ? (
        <Section title={t('models.trainedOn')}>
          <TrainedOn model={model} />
        </Section>
      ) : (
        <Section title={t('models.card')}>
          <Markdown className="model-card" options={CARD_OPTIONS}>
            {card}
          </Markdown>
        </Section>
      )}
    </>
  );
}
