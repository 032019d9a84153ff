import { Button, Group, NativeSelect, SegmentedControl, Stack, Text } from '@mantine/core';
import * as Plot from '@observablehq/plot';
import { IconChartDots } from '@tabler/icons-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { TrialOrder } from '../../core/api';
import { plotsOf } from '../../core/reports/charts';
import type { Chart } from '../../core/reports/document';
import { TRIAL_SOURCES, type TrialSource } from '../../core/reports/trial';
import { t } from '../../core/translate';
import { ActionButton } from '../actions/ActionButton';
import { useAnswer } from '../bridge';
import { EmptyScreen, Waiting } from '../frame/EmptyScreen';
import { showPhotosOf } from '../state/navigation';
import { trialOrderOf, useSession } from '../state/session';
import { ReportTable } from './ReportTable';

function Plots({ chart }: { chart: Chart }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => host.current?.replaceChildren(...plotsOf(chart, 1.5).map((options) => Plot.plot(options))), [chart]);
  return (
    <div
      ref={host}
      className="plots"
      onClick={({ target }) => target instanceof SVGCircleElement && showPhotosOf(target.textContent)}
    />
  );
}

function Report({
  order,
  wanted,
  onTrait,
}: {
  order: TrialOrder;
  wanted: string;
  onTrait: (trait: string) => void;
}): ReactNode {
  const report = useAnswer('trialReport', order);
  const chart = report?.charts.find(({ title }) => title === wanted) ?? report?.charts.at(0);
  const sources = TRIAL_SOURCES.filter((source) => order.kind === 'varieties' || source !== 'ruler');
  const subject = order.kind === 'accuracy' ? 'Accuracy' : 'Varieties';
  const tables =
    report?.tables
      .map((table) => ({ ...table, rows: table.rows.filter(([trait]) => trait === chart?.title) }))
      .filter(({ rows }) => rows.length > 0) ?? [];
  const [summary] = tables.filter(({ isSummary }) => isSummary);
  return (
    <main className="column" style={{ flex: 1 }}>
      <Group className="bar" gap="xs">
        <SegmentedControl
          size="xs"
          value={order.source}
          data={sources.map((value) => ({ value, label: t(`sourceNames.${value}`) }))}
          onChange={(source) => useSession.setState({ source: source as TrialSource })}
        />
        {chart && (
          <NativeSelect
            size="xs"
            aria-label={t('statistics.trait')}
            value={chart.title}
            data={report?.charts.map(({ title }) => title)}
            onChange={({ target }) => onTrait(target.value)}
          />
        )}
        {chart && (
          <Text size="xs" c="dimmed">
            {t('reports.click')}
          </Text>
        )}
      </Group>
      {!report && <Waiting />}
      {report && !chart && (
        <EmptyScreen
          icon={IconChartDots}
          title={t(`reports.no${subject}Title`)}
          advice={t(`reports.no${subject}Advice`)}
        >
          <ActionButton id="addSheet" variant="filled" size="sm" />
          <Button variant="default" onClick={() => useSession.setState({ screen: 'plants' })}>
            {t('reports.toPlants')}
          </Button>
        </EmptyScreen>
      )}
      {chart && (
        <div className="scroll" style={{ userSelect: 'text' }}>
          <Stack p="lg" gap="lg" maw={1200} mx="auto">
            <ReportTable table={summary} />
            <Plots chart={chart} />
            {tables
              .filter((table) => table !== summary)
              .map((table) => (
                <ReportTable key={table.title} table={table} />
              ))}
            {report?.notes.map((note) => (
              <Text key={note} size="xs" c="dimmed" maw={760}>
                {note}
              </Text>
            ))}
          </Stack>
        </div>
      )}
    </main>
  );
}

/** Accuracy or Varieties, a trait at a time. */
export function ReportScreen(): ReactNode {
  const order = trialOrderOf({
    screen: useSession(({ screen }) => screen),
    source: useSession(({ source }) => source),
  });
  const project = useSession((session) => session.project);
  const isMeasuring = useSession(({ jobs }) => jobs.some(({ state }) => state === 'running'));
  const [trait, setTrait] = useState('');
  // It is worked out again when its settings change or a job ends.
  return (
    order && (
      <Report
        key={JSON.stringify([order, project?.settings, isMeasuring])}
        order={order}
        wanted={trait}
        onTrait={setTrait}
      />
    )
  );
}
