import { Button, Checkbox, Chip, Group, Modal, NumberInput, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { MOST_COPIES, OPERATIONS, type Operation } from '#core/dataset/augment';
import { exportRequestSchema, type ExportRequest, type ExportResult } from '#core/dataset/export-request';
import { exportSentences, planWords } from '#core/dataset/sentences';
import { DEFAULT_PLAN } from '#core/dataset/split';
import { totalOf, type DatasetSummary } from '#core/dataset/summary';
import { FORMAT_NAMES, type FormatName } from '#core/formats/label-file';
import { problemOf } from '#core/problem';
import { t } from '#core/translate';
import { call, inBackground, send } from '../bridge';
import { Form } from '../frame/Form';
import { Problems, Sentences, Working } from '../frame/Outcome';
import { Select } from '../frame/controls';
import { useTask } from '../state/session';
import { useWork } from '../state/work';

function ExportForm({
  summary,
  onExport,
}: {
  summary: DatasetSummary;
  onExport: (request: ExportRequest) => void;
}): ReactNode {
  const [format, setFormat] = useState<FormatName>(useTask().exportFormat);
  const [isDivided, setDivided] = useState(true);
  const [copies, setCopies] = useState<string | number>(0);
  const [operations, setOperations] = useState<Operation[]>([...OPERATIONS]);
  const [unreviewed, setUnreviewed] = useState(totalOf(summary.photos) === 0);
  const isAugmented = isDivided && Number(copies) > 0;
  const request = exportRequestSchema.safeParse({
    format,
    split: isDivided ? {} : null,
    copies: isDivided ? Number(copies) : 0,
    operations: isAugmented ? operations : OPERATIONS,
    unreviewed,
  }).data;
  return (
    <Form
      submitLabel={t('dataset.export.submit')}
      isValid={request !== undefined}
      onSubmit={() => request && onExport(request)}
    >
      <Select
        data-autofocus
        size="sm"
        label={t('dataset.export.format')}
        description={t(`dataset.formatUses.${format}`)}
        options={FORMAT_NAMES}
        nameOf={(name) => t(`dataset.formats.${name}`)}
        value={format}
        onChange={setFormat}
      />
      <Checkbox
        radius="sm"
        label={t('dataset.export.divide')}
        description={t('dataset.export.divideAbout', planWords(summary.plan ?? DEFAULT_PLAN))}
        checked={isDivided}
        onChange={({ target }) => setDivided(target.checked)}
      />
      {summary.unreviewed > 0 && (
        <Checkbox
          radius="sm"
          label={t('dataset.export.unreviewed')}
          description={t('dataset.export.unreviewedAbout')}
          checked={unreviewed}
          onChange={({ target }) => setUnreviewed(target.checked)}
        />
      )}
      <NumberInput
        label={t('dataset.export.copies')}
        min={0}
        max={MOST_COPIES}
        allowDecimal={false}
        allowNegative={false}
        disabled={!isDivided}
        value={isDivided ? copies : 0}
        onChange={setCopies}
      />
      {isAugmented && (
        <Chip.Group
          multiple
          value={operations}
          onChange={(chosen) => setOperations(OPERATIONS.filter((each) => chosen.includes(each)))}
        >
          <Group gap={6} role="group" aria-label={t('dataset.export.operations')}>
            {OPERATIONS.map((value) => (
              <Chip key={value} size="xs" variant="light" value={value}>
                {t(`dataset.operations.${value}`)}
              </Chip>
            ))}
          </Group>
        </Chip.Group>
      )}
      <Text size="xs" c="dimmed">
        {t('dataset.export.privacy')}
      </Text>
    </Form>
  );
}

export function ExportDialog({ summary, onClose }: { summary: DatasetSummary; onClose: () => void }): ReactNode {
  const [stage, setStage] = useState<'form' | 'working' | ExportResult>('form');
  const progress = useWork((work) => work.export);
  async function run(request: ExportRequest): Promise<void> {
    useWork.setState({ export: undefined });
    setStage('working');
    try {
      setStage((await call('exportDataset', request)) ?? 'form');
    } catch (error) {
      setStage('form');
      if (problemOf(error).code !== 'exportStopped') throw error;
    }
  }
  const isDone = typeof stage === 'object';
  return (
    <Modal
      opened
      centered
      size={580}
      title={t(isDone ? 'dataset.export.doneTitle' : 'dataset.export.title')}
      withCloseButton={stage !== 'working'}
      onClose={() => stage !== 'working' && onClose()}
    >
      <div hidden={stage !== 'form'}>
        <ExportForm summary={summary} onExport={(request) => inBackground(run(request))} />
      </div>
      {stage === 'working' && (
        <Working label={t('dataset.export.working')} progress={progress} onStop={() => send('stopWork', 'export')} />
      )}
      {isDone && (
        <Stack gap="sm">
          <Sentences sentences={exportSentences(stage)} />
          <Problems title={t('dataset.export.problems', { count: stage.problems.length })} problems={stage.problems} />
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={() => send('showExport')}>
              {t('dataset.export.show')}
            </Button>
            <Button autoFocus onClick={onClose}>
              {t('dataset.done')}
            </Button>
          </Group>
        </Stack>
      )}
    </Modal>
  );
}
