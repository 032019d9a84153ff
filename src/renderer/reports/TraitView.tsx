import { Group, Stack, Text } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import type { TraitReport } from '#core/reports/document';
import { traitAgainstTrait } from '#core/reports/trait-against-trait';
import { traitName } from '#core/traits/trait-title';
import { t } from '#core/translate';
import { Select } from '../frame/controls';
import { Plots } from './Plots';
import { ReportTable } from './ReportTable';

interface Props {
  report: TraitReport;
  onAgainst: (trait: string) => void;
}

function AgainstAnother({ report: { charts, traits, shown }, onAgainst }: Props): ReactNode {
  const scatter = useMemo(() => {
    const [up, across] = shown.map((trait) => charts.find(({ title }) => title === traitName(trait)));
    return up?.kind === 'means' && across?.kind === 'means' && traitAgainstTrait(up, across);
  }, [charts, shown]);
  return (
    scatter && (
      <Stack gap={4}>
        <Select
          w={220}
          label={t('reports.againstTrait')}
          options={traits.filter((trait) => trait !== shown[0])}
          nameOf={traitName}
          value={shown[1]}
          onChange={onAgainst}
        />
        <Plots chart={scatter} />
        <Text size="xs" c="dimmed">
          {scatter.title}
        </Text>
      </Stack>
    )
  );
}

/** All that a report says of its first shown trait. */
export function TraitView({ report, onAgainst }: Props): ReactNode {
  const name = traitName(report.shown[0]);
  const chart = report.charts.find(({ title }) => title === name);
  const tables = report.tables
    .map((table) => ({ ...table, rows: table.rows.filter(([trait]) => trait === name) }))
    .filter(({ rows }) => rows.length > 0);
  const summary = tables.find(({ isSummary }) => isSummary);
  return (
    <div className="scroll" style={{ userSelect: 'text' }}>
      <Stack p="lg" gap="lg" maw={1200} mx="auto">
        {summary && <ReportTable table={summary} />}
        <Group align="flex-start" gap="xl">
          {chart && <Plots chart={chart} />}
          <AgainstAnother report={report} onAgainst={onAgainst} />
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
