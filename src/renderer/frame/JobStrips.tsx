import { Button, CloseButton, Group, Modal, Progress, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { JobStatus } from '#core/project';
import { timeLeft } from '#core/time-left';
import { explain, t } from '#core/translate';
import { send } from '../bridge';
import { useAnswer } from '../state/queries';
import { useSession } from '../state/session';
import { Problems } from './Outcome';

function JobProblems({ jobId }: { jobId: string }): ReactNode {
  return <Problems problems={useAnswer('jobProblems', jobId) ?? []} />;
}

function JobStrip({ job }: { job: JobStatus }): ReactNode {
  const [showsProblems, setShowsProblems] = useState(false);
  const { id, kind, state, done, total, secondsLeft, device, failed, duplicates, problem } = job;
  const isLive = state === 'running' || state === 'queued';
  const facts = [
    kind === 'codes' && !isLive
      ? t('jobs.filedByCode', { count: done })
      : total === 0 && !isLive
        ? t('jobs.upToDate')
        : t('jobs.progress', { done, total }),
    isLive && secondsLeft !== null && timeLeft(secondsLeft),
    device && t(`devices.${device}`),
    problem && explain(problem),
  ];
  const notes = [
    failed > 0 && t('jobs.failed', { count: failed }),
    duplicates > 0 && t('jobs.duplicates', { count: duplicates }),
  ].filter(Boolean);
  return (
    <Group className="strip" role="status" gap="sm" wrap="nowrap">
      <Text size="xs" fw={600} flex="none">
        {state === 'running' ? t(`jobs.kinds.${kind}`) : t(`jobs.states.${state}`)}
      </Text>
      {state !== 'finished' && (
        <Progress
          value={(100 * done) / total}
          w={220}
          flex="none"
          transitionDuration={0}
          aria-label={t(`jobs.kinds.${kind}`)}
        />
      )}
      <Text size="xs" c={problem ? 'red' : 'dimmed'} className="figures" truncate>
        {facts.filter(Boolean).join(' · ')}
      </Text>
      {notes.length > 0 && (
        <Button
          size="compact-xs"
          variant="light"
          color={failed > 0 ? 'red' : 'gray'}
          onClick={() => setShowsProblems(true)}
        >
          {notes.join(', ')}
        </Button>
      )}
      <Group ml="auto" gap={6} wrap="nowrap">
        {isLive && (
          <Button size="compact-xs" variant="default" onClick={() => send('stopJob', id)}>
            {t('jobs.stop')}
          </Button>
        )}
        {state === 'stopped' && (
          <Button size="compact-xs" onClick={() => send('resumeJob', id)}>
            {t('jobs.resume')}
          </Button>
        )}
        {!isLive && <CloseButton size="sm" aria-label={t('jobs.dismiss')} onClick={() => send('dismissJob', id)} />}
      </Group>
      <Modal opened={showsProblems} onClose={() => setShowsProblems(false)} title={t('jobs.problemsTitle')} size="xl">
        <JobProblems jobId={id} />
      </Modal>
    </Group>
  );
}

export function JobStrips(): ReactNode {
  const isNews = ({ kind, state, done }: JobStatus): boolean => kind !== 'codes' || state !== 'finished' || done > 0;
  return useSession((session) => session.jobs)
    .filter(isNews)
    .map((job) => <JobStrip key={job.id} job={job} />);
}
