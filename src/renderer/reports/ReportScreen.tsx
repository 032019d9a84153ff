import { Button, Checkbox, Group, NativeSelect, SegmentedControl, Text } from '@mantine/core';
import { IconChartDots } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import type { TrialOrder } from '../../core/api';
import { leastBy } from '../../core/numbers';
import { TRIAL_SOURCES, type TrialSource } from '../../core/reports/trial';
import { t } from '../../core/translate';
import { ActionButton } from '../actions/ActionButton';
import { useAnswer } from '../bridge';
import { EmptyScreen, Waiting } from '../frame/EmptyScreen';
import { trialOrderOf, useSession, useTask } from '../state/session';
import { GalleryView } from './GalleryView';
import { TraitView } from './TraitView';

/** Shown only where there is another run, or a model that trained on this project's plants. */
function RunChoices({ order: { against, withTrained } }: { order: TrialOrder }): ReactNode {
  const runs = useAnswer('runs') ?? [];
  const others = runs.filter((run) => run !== leastBy(runs, ({ shown }) => -shown));
  return (
    <Group gap="sm" ml="auto" wrap="nowrap">
      {runs.some(({ isTrainedHere }) => isTrainedHere) && (
        <Checkbox
          size="xs"
          label={t('reports.withTrained')}
          checked={withTrained}
          onChange={({ target }) => useSession.setState({ withTrained: target.checked })}
        />
      )}
      {others.length > 0 && (
        <NativeSelect
          size="xs"
          aria-label={t('statistics.run')}
          value={against ?? others.at(-1)?.number}
          data={others.map(({ number, name }) => ({ value: String(number), label: t('reports.beside', { name }) }))}
          onChange={({ target }) => useSession.setState({ against: Number(target.value) })}
        />
      )}
    </Group>
  );
}

function Nothing({ kind }: TrialOrder): ReactNode {
  const subject = kind === 'accuracy' ? 'Accuracy' : 'Varieties';
  return (
    <EmptyScreen icon={IconChartDots} title={t(`reports.no${subject}Title`)} advice={t(`reports.no${subject}Advice`)}>
      <ActionButton id="addSheet" variant="filled" size="sm" />
      <Button variant="default" onClick={() => useSession.setState({ screen: 'plants' })}>
        {t('reports.toPlants')}
      </Button>
    </EmptyScreen>
  );
}

interface Shown {
  trait: string;
  isGallery: boolean;
}

function Report({
  order,
  shown,
  onShow,
}: {
  order: TrialOrder;
  shown: Shown;
  onShow: (shown: Shown) => void;
}): ReactNode {
  const report = useAnswer('trialReport', order);
  const chart = report?.charts.find(({ title }) => title === shown.trait) ?? report?.charts.at(0);
  const sources = TRIAL_SOURCES.filter((source) => order.kind === 'varieties' || source !== 'ruler');
  const hasGallery = useTask().hasSkeleton && order.kind === 'varieties' && order.source !== 'ruler';
  const isGallery = hasGallery && shown.isGallery;
  return (
    <main className="column" style={{ flex: 1 }}>
      <Group className="bar" gap="xs" wrap="nowrap">
        <SegmentedControl
          size="xs"
          value={order.source}
          data={sources.map((value) => ({ value, label: t(`sourceNames.${value}`) }))}
          onChange={(source) => useSession.setState({ source: source as TrialSource })}
        />
        {hasGallery && (
          <SegmentedControl
            size="xs"
            value={isGallery ? 'skeletons' : 'means'}
            data={(['means', 'skeletons'] as const).map((value) => ({ value, label: t(`gallery.${value}`) }))}
            onChange={(value) => onShow({ ...shown, isGallery: value === 'skeletons' })}
          />
        )}
        {chart && !isGallery && (
          <NativeSelect
            size="xs"
            aria-label={t('statistics.trait')}
            value={chart.title}
            data={report?.charts.map(({ title }) => title)}
            onChange={({ target }) => onShow({ ...shown, trait: target.value })}
          />
        )}
        {chart && (
          <Text size="xs" c="dimmed" truncate>
            {t('reports.click')}
          </Text>
        )}
        {order.kind === 'accuracy' && order.source === 'model' && <RunChoices order={order} />}
      </Group>
      {isGallery && <GalleryView source={order.source} />}
      {!isGallery && !report && <Waiting />}
      {!isGallery && report && (chart ? <TraitView chart={chart} report={report} /> : <Nothing {...order} />)}
    </main>
  );
}

/** Accuracy or Varieties, a trait at a time. */
export function ReportScreen(): ReactNode {
  const order = useSession(useShallow(trialOrderOf));
  const project = useSession((session) => session.project);
  const isMeasuring = useSession(({ jobs }) => jobs.some(({ state }) => state === 'running'));
  const [shown, setShown] = useState<Shown>({ trait: '', isGallery: false });
  // It is worked out again when its settings change or a job ends.
  const key = JSON.stringify([order, project?.settings, isMeasuring]);
  return order && <Report key={key} order={order} shown={shown} onShow={setShown} />;
}
