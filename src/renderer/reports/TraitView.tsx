import { Group, NativeSelect, Stack, Text } from '@mantine/core';
import { useMemo, useState, type ReactNode } from 'react';
import type { Chart, ReportDocument } from '../../core/reports/document';
import { traitAgainstTrait } from '../../core/reports/trait-against-trait';
import { t } from '../../core/translate';
import { Plots } from './Plots';
import { ReportTable } from './ReportTable';

type Report = Omit<ReportDocument, 'json'>;

function AgainstAnother({ chart, report }: { chart: Chart; report: Report }): ReactNode {
  const [wanted, setWanted] = useState('');
  const others = report.charts.filter((each) => each !== chart);
  const other = others.find(({ title }) => title === wanted) ?? others.at(0);
  const scatter = useMemo(
    () => chart.kind === 'means' && other?.kind === 'means' && traitAgainstTrait(chart, other),
    [chart, other],
  );
  return (
    scatter && (
      <Stack gap={4}>
        <NativeSelect
          size="xs"
          w={220}
          label={t('reports.againstTrait')}
          value={other?.title}
          data={others.map(({ title }) => title)}
          onChange={({ target }) => setWanted(target.value)}
        />
        <Plots chart={scatter} />
        <Text size="xs" c="dimmed">
          {scatter.title}
        </Text>
      </Stack>
    )
  );
}

/** All that a report says of the trait of one chart. */
export function TraitView({ chart, report }: { chart: Chart; report: Report }): ReactNode {
  const tables = report.tables
    .map((table) => ({ ...table, rows: table.rows.filter(([trait]) => trait === chart.title) }))
    .filter(({ rows }) => rows.length > 0);
  const [summary] = tables.filter(({ isSummary }) => isSummary);
  return (
    <div className="scroll" style={{ userSelect: 'text' }}>
      <Stack p="lg" gap="lg" maw={1200} mx="auto">
        <ReportTable table={summary} />
        <Group align="flex-start" gap="xl">
          <Plots chart={chart} />
          <AgainstAnother chart={chart} report={report} />
        </Group>
        {tables
          .filter((table) => table !== summary)
          .map((table) => (
            <ReportTable key={table.title} table={table} />
          ))}
        {report.notes.map((note) => (
          <Text key={note} size="xs" c="dimmed" maw={760}>
            {note}
          </Text>
        ))}
      </Stack>
    </div>
  );
}
