import { Table } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FileProblem } from '#core/project';
import { explain, t } from '#core/translate';

const MOST_PROBLEMS_SHOWN = 500;

export function ProblemTable({ problems }: { problems: readonly FileProblem[] }): ReactNode {
  const body = problems.slice(0, MOST_PROBLEMS_SHOWN).map(({ file, problem }) => [file, explain(problem)]);
  const caption = problems.length > body.length ? t('jobs.more', { count: problems.length - body.length }) : undefined;
  return (
    <Table
      fz="sm"
      style={{ userSelect: 'text' }}
      data={{ head: [t('columns.file'), t('columns.problem')], body, caption }}
    />
  );
}
