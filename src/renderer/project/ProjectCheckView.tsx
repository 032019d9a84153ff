import { Stack, Text } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';
import { outcomeOf, type Outcome } from '#core/problem';
import { checkSentence, type ProjectCheck } from '#core/project-check';
import { explain, t } from '#core/translate';
import { call } from '../bridge';
import { Problems, Working } from '../frame/Outcome';
import { useWork } from '../state/work';

/** Checks the project while it is shown. */
export function ProjectCheckView(): ReactNode {
  const [outcome, setOutcome] = useState<Outcome<ProjectCheck>>();
  const progress = useWork((work) => work.check);
  useEffect(() => {
    void outcomeOf(() => call('checkProject')).then(setOutcome);
    return () => void outcomeOf(() => call('stopWork', 'check'));
  }, []);
  if (!outcome) return <Working label={t('check.busy')} progress={progress} />;
  if ('problem' in outcome) return <Text c="red">{explain(outcome.problem)}</Text>;
  const { problems } = outcome.value;
  return (
    <Stack>
      <Text size="sm" role="status">
        {checkSentence(outcome.value)}
      </Text>
      <Problems problems={problems} />
    </Stack>
  );
}
