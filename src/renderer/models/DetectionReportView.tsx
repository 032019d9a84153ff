import { Anchor, Button, Group, Stack, Table, Text } from '@mantine/core';
import { IconTargetArrow } from '@tabler/icons-react';
import { useMemo, type ReactNode } from 'react';
import type { DetectionRequest } from '#core/api/model-calls';
import { detectionDocument } from '#core/reports/detection-document';
import type { Cell, Table as TableData } from '#core/reports/document';
import { t } from '#core/translate';
import { ActionButton } from '../actions/ActionButton';
import { showMistakes } from '../canvas/mistakes';
import { EmptyScreen, Waiting } from '../frame/EmptyScreen';
import { moreCaption } from '../frame/Outcome';
import { Section } from '../frame/Section';
import { Select } from '../frame/controls';
import { Plots } from '../reports/Plots';
import { showPhoto } from '../state/navigation';
import { useAnswer } from '../state/queries';
import { useSession, useSettings } from '../state/session';
import { useModels } from './model-state';

const IOUS = [0.3, 0.4, 0.5, 0.6, 0.75, 0.9];
const SCORED_PHOTOS = ['unseen', 'test', 'validation', 'train'] as const;
/** The other columns are shares. */
const COUNTS = ['photos', 'right', 'missed', 'wrong'];
const MOST_PHOTOS_SHOWN = 50;

export function DetectionControls(): ReactNode {
  const request = useModels((state) => state.request);
  const change = (changes: DetectionRequest): void => useModels.setState({ request: { ...request, ...changes } });
  return (
    <>
      <Select
        aria-label={t('models.columns.photos')}
        options={SCORED_PHOTOS}
        nameOf={(part) => t(`models.parts.${part}`)}
        value={request.part ?? SCORED_PHOTOS[0]}
        onChange={(part) => change({ part: part === 'unseen' ? undefined : part })}
      />
      <Select
        aria-label={t('models.report.iouName')}
        options={IOUS}
        nameOf={(iou) => t('models.report.iou', { iou })}
        value={request.iou}
        onChange={(iou) => change({ iou })}
      />
    </>
  );
}

const textOf = (cell: Cell, column: string): string =>
  typeof cell === 'number' && !COUNTS.includes(column) ? cell.toFixed(3) : String(cell ?? '');

/** `lead` can replace a row's first cell. */
function Scores({ table, lead }: { table: TableData; lead?: (text: string, row: number) => ReactNode }): ReactNode {
  const { title, columns, rows } = table;
  const body = rows
    .slice(0, MOST_PHOTOS_SHOWN)
    .map((row, at) =>
      row.map((cell, column) => (column === 0 && lead ? lead(String(cell), at) : textOf(cell, columns[column].name))),
    );
  const caption = moreCaption(rows, body);
  return (
    rows.length > 0 && (
      <Section title={title}>
        <Table
          className="scores"
          fz="sm"
          verticalSpacing={4}
          tabularNums
          data={{ head: columns.map(({ heading }) => heading), body, caption }}
        />
      </Section>
    )
  );
}

export function DetectionReportView(): ReactNode {
  const request = useModels((state) => state.request);
  const answer = useAnswer('detectionReport', request);
  const { classes } = useSettings();
  const document = useMemo(() => answer && detectionDocument(answer.report, answer.notes, classes), [answer, classes]);
  if (!answer || !document) return <Waiting />;
  const { report } = answer;
  if (report.photos === 0)
    return (
      <EmptyScreen icon={IconTargetArrow} title={t('models.report.emptyTitle')} advice={document.notes.join(' ')}>
        <Button onClick={() => useSession.setState({ screen: 'photos' })}>{t('models.training.to.photos')}</Button>
        <ActionButton id="predict" size="sm" />
      </EmptyScreen>
    );
  const open = (row: number): void => {
    showMistakes(report.iou);
    showPhoto(report.worst[row].id);
  };
  const link = (name: string, row: number): ReactNode => (
    <Anchor component="button" inherit onClick={() => open(row)}>
      {name}
    </Anchor>
  );
  return (
    <div className="scroll" style={{ userSelect: 'text' }}>
      <Group p="lg" gap={40} align="flex-start" justify="center">
        <Stack gap="lg" maw={760}>
          {document.tables.slice(0, -1).map((table) => (
            <Scores key={table.title} table={table} />
          ))}
          {document.notes.map((note) => (
            <Text key={note} size="xs" c="dimmed">
              {note}
            </Text>
          ))}
        </Stack>
        <Stack gap="lg">
          {document.charts.map((chart) => (
            <Plots key={chart.title} chart={chart} />
          ))}
          <Scores table={document.tables[document.tables.length - 1]} lead={link} />
        </Stack>
      </Group>
    </div>
  );
}
