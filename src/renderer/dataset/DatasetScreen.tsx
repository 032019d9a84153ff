import { Button, Group, Paper, SimpleGrid, Stack, Text } from '@mantine/core';
import { IconDatabase, IconFolderPlus, IconPackageExport } from '@tabler/icons-react';
import { useCallback, useEffect, useState, type ReactNode } from 'react';
import type { SplitPlan } from '#core/dataset/split';
import { totalOf, type DatasetSummary } from '#core/dataset/summary';
import { sum } from '#core/numbers';
import { t } from '#core/translate';
import { call, inBackground, send } from '../bridge';
import { EmptyScreen, Waiting } from '../frame/EmptyScreen';
import { Section } from '../frame/Section';
import { useAnswer } from '../state/queries';
import { useSession } from '../state/session';
import { ClassTable, VarietyTable } from './CountTables';
import { ExportDialog } from './ExportDialog';
import { SplitPanel } from './SplitPanel';

function Totals({ photos, plants, classes, unreviewed, ...summary }: DatasetSummary): ReactNode {
  const totals = {
    photos: totalOf(photos),
    plants: totalOf(plants),
    labels: sum(classes.map(({ shapes }) => totalOf(shapes))),
    unreviewed,
  };
  const remarks = (['empty', 'nearDuplicates', 'excluded'] as const).filter((key) => summary[key] > 0);
  return (
    <div>
      <SimpleGrid cols={4} spacing="sm">
        {(['photos', 'plants', 'labels', 'unreviewed'] as const).map((key) => (
          <Paper key={key} withBorder px="md" py="xs" role="group" aria-label={t(`dataset.screen.${key}`)}>
            <Text size="xl" fw={650} className="figures">
              {totals[key].toLocaleString()}
            </Text>
            <Text size="xs" c="dimmed">
              {t(`dataset.screen.${key}`)}
            </Text>
          </Paper>
        ))}
      </SimpleGrid>
      {remarks.length > 0 && (
        <Text size="xs" c="dimmed" mt="xs">
          {remarks.map((key) => t(`dataset.screen.${key}`, { count: summary[key] })).join(' ')}
        </Text>
      )}
    </div>
  );
}

/** A project that has a split gets its newly accepted photos placed as soon as the screen shows them. */
function useSummary() {
  const summary = useAnswer('datasetSummary');
  const [isBusy, setBusy] = useState(false);
  const split = useCallback(async (changes: Partial<SplitPlan>): Promise<void> => {
    setBusy(true);
    await call('updateSplit', changes).finally(() => setBusy(false));
  }, []);
  const placedPhotos = summary?.plan ? totalOf(summary.photos) : 0;
  useEffect(() => (placedPhotos > 0 ? inBackground(split({})) : undefined), [placedPhotos, split]);
  return { summary, isBusy, split };
}

export function DatasetScreen(): ReactNode {
  const { summary, isBusy, split } = useSummary();
  const [isExporting, setExporting] = useState(false);
  if (!summary) return <Waiting />;
  const isEmpty = totalOf(summary.photos) === 0;
  const size = isEmpty ? 'sm' : 'xs';
  const addButton = (
    <Button
      size={size}
      variant="default"
      leftSection={<IconFolderPlus size={16} />}
      onClick={() => send('addPhotos', 'folder')}
    >
      {t('dataset.screen.addLabels')}
    </Button>
  );
  const exportButton = (
    <Button
      size={size}
      variant={isEmpty ? 'subtle' : 'filled'}
      leftSection={<IconPackageExport size={16} />}
      onClick={() => setExporting(true)}
    >
      {t(isEmpty ? 'dataset.export.openUnreviewed' : 'dataset.export.open')}
    </Button>
  );
  const closeExport = (): void => setExporting(false);
  return (
    <main className="column" style={{ flex: 1 }}>
      {isEmpty ? (
        <EmptyScreen
          icon={IconDatabase}
          title={t('dataset.screen.emptyTitle')}
          advice={t('dataset.screen.emptyAdvice')}
        >
          <Group gap="xs" justify="center">
            <Button onClick={() => useSession.setState({ screen: 'photos' })}>{t('dataset.screen.toPhotos')}</Button>
            {addButton}
            {summary.unreviewed > 0 && exportButton}
          </Group>
        </EmptyScreen>
      ) : (
        <>
          <Group className="bar" gap="xs" wrap="nowrap">
            <Text size="xs" c="dimmed" pl={6} flex={1} truncate>
              {t('dataset.screen.about')}
            </Text>
            {addButton}
            {exportButton}
          </Group>
          <div className="scroll selectable">
            <Stack p="lg" gap="xl" maw={1200} mx="auto">
              <Totals {...summary} />
              <Section title={t('dataset.split.title')}>
                <SplitPanel summary={summary} isBusy={isBusy} onSplit={(plan) => inBackground(split(plan))} />
              </Section>
              <Section title={t('dataset.screen.classes')}>
                <ClassTable {...summary} />
              </Section>
              {summary.varieties.length > 0 && (
                <Section title={t('dataset.screen.varieties')}>
                  <VarietyTable {...summary} />
                </Section>
              )}
            </Stack>
          </div>
        </>
      )}
      {isExporting && <ExportDialog summary={summary} onClose={closeExport} />}
    </main>
  );
}
