import { Alert, Anchor, Button, Group, Loader, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import { IconCheck, IconExclamationMark } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { AnswerOf } from '#core/api/calls';
import type { TrainingStatus } from '#core/model/catalogue';
import { trainingFacts } from '#core/model/training-text';
import { explain, t } from '#core/translate';
import { ActionButton } from '../actions/ActionButton';
import { send } from '../bridge';
import { Segments } from '../frame/controls';
import { useAnswer } from '../state/queries';
import { useSession, useTask } from '../state/session';
import { TracePlot } from './TracePlot';
import { useIsBusy, useModels } from './model-state';

type Needs = AnswerOf<'trainingNeeds'>;

const MINUTES = [3, 10, 30, 120];

export function TrainingProblem(): ReactNode {
  const problem = useModels((state) => state.problem);
  return (
    problem && (
      <Alert color="red" maw={720}>
        {explain(problem)}
      </Alert>
    )
  );
}

function Need({ isMet, title, children }: { isMet: boolean; title: string; children: ReactNode }): ReactNode {
  return (
    <Group align="flex-start" wrap="nowrap" gap="sm" role="group" aria-label={title} maw={720}>
      <ThemeIcon size={22} radius="xl" variant="light" color={isMet ? undefined : 'orange'}>
        {isMet ? <IconCheck size={14} /> : <IconExclamationMark size={14} />}
      </ThemeIcon>
      <Stack gap={4} align="flex-start">
        <Text size="sm" fw={600}>
          {title}
        </Text>
        {children}
      </Stack>
    </Group>
  );
}

function PhotosNeed({ photos }: Pick<Needs, 'photos'>): ReactNode {
  const isMet = photos.train > 0;
  const screen = isMet ? 'dataset' : 'photos';
  return (
    <Need isMet={isMet} title={t('models.training.photos')}>
      <Text size="sm" c="dimmed">
        {isMet ? t('models.training.parts', photos) : t('problems.nothingToLearn')}{' '}
        <Anchor component="button" inherit onClick={() => useSession.setState({ screen })}>
          {t(`models.training.to.${screen}`)}
        </Anchor>
      </Text>
    </Need>
  );
}

function PythonNeed({ python }: Pick<Needs, 'python'>): ReactNode {
  const isBusy = useIsBusy();
  const isMet = 'value' in python;
  return (
    <Need isMet={isMet} title={t('models.python.title')}>
      <Text size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
        {isMet ? python.value : python.problem.code === 'noPython' ? t('models.python.none') : explain(python.problem)}
      </Text>
      <Group gap="xs">
        {!isMet && (
          <Button size="xs" disabled={isBusy} onClick={() => send('setUpPython')}>
            {t('models.python.setUp')}
          </Button>
        )}
        <Button size="xs" variant="default" disabled={isBusy} onClick={() => send('choosePython')}>
          {t('models.python.choose')}
        </Button>
      </Group>
    </Need>
  );
}

function Start({ needs: { python, photos } }: { needs: Needs }): ReactNode {
  const minutes = useModels((state) => state.minutes);
  const isBusy = useIsBusy();
  return (
    <>
      <PhotosNeed photos={photos} />
      <PythonNeed python={python} />
      <Group gap="sm">
        <Segments
          size="sm"
          aria-label={t('models.training.length')}
          options={MINUTES}
          nameOf={(count) => t('models.training.minutes', { count })}
          value={minutes}
          onChange={(count) => useModels.setState({ minutes: count })}
        />
        <Button disabled={isBusy || photos.train === 0 || 'problem' in python} onClick={() => send('train', minutes)}>
          {t('models.training.start')}
        </Button>
      </Group>
    </>
  );
}

function Progress({ status, needs }: { status: TrainingStatus; needs: Needs | null }): ReactNode {
  const minutes = useModels((state) => state.minutes);
  const { headlineFigure } = useTask();
  return (
    <>
      {status.phase === 'stopped' && needs && 'problem' in needs.python && <PythonNeed python={needs.python} />}
      {status.phase === 'stopped' && (
        <Group gap="xs">
          <Button onClick={() => send('train', minutes)}>{t('jobs.resume')}</Button>
          <Button variant="default" onClick={() => send('discardTraining')}>
            {t('models.training.discard')}
          </Button>
          <Text size="sm" c="dimmed" className="figures">
            {[t('models.phases.stopped'), ...trainingFacts(status)].join(' · ')}
          </Text>
        </Group>
      )}
      <div className="plots">
        <TracePlot trace={status.losses} label={t('models.training.lossAxis')} />
        <TracePlot
          trace={status.scores}
          label={t('models.training.scoreAxis', {
            figure: t(`models.figures.${headlineFigure}`),
          })}
          isScore
        />
      </div>
      <Text size="xs" c="dimmed" maw={720}>
        {t('models.training.meanwhile')}
      </Text>
    </>
  );
}

export function TrainingPanel(): ReactNode {
  const status = useModels((state) => state.status);
  const needs = useAnswer('trainingNeeds') ?? null;
  const isUnderWay = status && status.phase !== 'installing' && status.phase !== 'comparing';
  const canTeach = useTask().kind === 'count';
  return (
    <>
      {canTeach && (
        <Stack gap={6} align="flex-start" mb="md">
          <Title order={2} size="h3">
            {t('teach.title')}
          </Title>
          <Text size="sm" c="dimmed" maw={720}>
            {t('teach.about')}
          </Text>
          <ActionButton id="teach" variant="filled" size="sm" />
        </Stack>
      )}
      <div>
        <Title order={2} size="h3">
          {t('models.training.title')}
        </Title>
        <Text size="sm" c="dimmed" maw={720}>
          {t('models.training.about')}
        </Text>
      </div>
      <TrainingProblem />
      {isUnderWay ? <Progress status={status} needs={needs} /> : needs ? <Start needs={needs} /> : <Loader size="sm" />}
    </>
  );
}
