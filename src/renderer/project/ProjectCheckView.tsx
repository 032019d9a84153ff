import { Progress, Stack, Text } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';
import { outcomeOf, type Outcome } from '#core/problem';
import { checkSentence, type ProjectCheck } from '#core/project-check';
import { explain, t } from '#core/translate';
import { call } from '../bridge';
import { useWork } from '../dataset/work';
import { ProblemTable } from '../frame/ProblemTable';

/** Checks the project while it is shown. */
export function ProjectCheckView(): ReactNode {
  const [outcome, setOutcome] = useState<Outcome<ProjectCheck>>();
  const progress = useWork((work) => work.check);
  useEffect(() => {
    void outcomeOf(() => call('checkProject')).then(setOutcome);
    return () => void outcomeOf(() => call('stopWork', 'check'));
  }, []);
  if (!outcome)
    return (
      <Stack role="status">
        <Text size="sm">{t('check.busy')}</Text>
        <Progress value={progress ? (100 * progress.done) / progress.total : 0} aria-label={t('titles.check')} />
      </Stack>
    );
  if ('problem' in outcome) return <Text c="red">{explain(outcome.problem)}</Text>;
  const { problems } = outcome.value;
  return (
    <Stack>
      <Text size="sm" role="status">
        {checkSentence(outcome.value)}
      </Text>
      {problems.length > 0 && <ProblemTable problems={problems} />}
    </Stack>
  );
}
