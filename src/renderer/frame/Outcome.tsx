import { Button, Group, List, Loader, Progress as Bar, Stack, Table, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FileProblem, Progress } from '#core/project';
import { explain, t } from '#core/translate';

const MOST_PROBLEMS_SHOWN = 500;

/** Under a table that shows only the first of its rows. */
export const moreCaption = (all: readonly unknown[], shown: readonly unknown[]): string | undefined =>
  all.length > shown.length ? t('jobs.more', { count: all.length - shown.length }) : undefined;

export function Sentences({ sentences }: { sentences: string[] }): ReactNode {
  return (
    sentences.length > 0 && (
      <List size="sm" spacing={2} className="selectable">
        {sentences.map((sentence) => (
          <List.Item key={sentence}>{sentence}</List.Item>
        ))}
      </List>
    )
  );
}

export function Problems({ title, problems }: { title?: string; problems: FileProblem[] }): ReactNode {
  const body = problems.slice(0, MOST_PROBLEMS_SHOWN).map(({ file, problem }) => [file, explain(problem)]);
  const caption = moreCaption(problems, body);
  return (
    problems.length > 0 && (
      <section className="dataset-problems selectable" aria-label={title} tabIndex={0}>
        <Text size="sm" fw={600} c="var(--mantine-color-red-light-color)">
          {title}
        </Text>
        <Table fz="xs" horizontalSpacing={0} verticalSpacing={3} data={{ body, caption }} />
      </section>
    )
  );
}

interface WorkingProps {
  label: string;
  progress?: Progress;
  onStop?: () => void;
}

export function Working({ label, progress, onStop }: WorkingProps): ReactNode {
  return (
    <Stack gap="xs" role="status">
      <Group gap="xs">
        <Loader size="xs" />
        <Text size="sm">{label}</Text>
        <Text size="sm" c="dimmed" className="figures" flex={1}>
          {progress && t('jobs.progress', { done: progress.done, total: progress.total })}
        </Text>
        {onStop && (
          <Button size="xs" variant="default" onClick={onStop}>
            {t('jobs.stop')}
          </Button>
        )}
      </Group>
      {progress && <Bar value={(100 * progress.done) / progress.total} aria-label={label} transitionDuration={0} />}
    </Stack>
  );
}
