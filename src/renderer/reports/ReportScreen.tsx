import { Button, Checkbox, Group, NativeSelect, Text } from '@mantine/core';
import { IconChartDots } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import type { TrialRequest } from '#core/api/calls';
import { leastBy } from '#core/numbers';
import { TRIAL_SOURCES } from '#core/reports/trial';
import { traitName } from '#core/traits/trait-title';
import { t } from '#core/translate';
import { ActionButton } from '../actions/ActionButton';
import { EmptyScreen, Waiting } from '../frame/EmptyScreen';
import { Segments, Select } from '../frame/controls';
import { useAnswer, useKept } from '../state/queries';
import { trialRequestOf, useSession, useTask } from '../state/session';
import { GalleryView } from './GalleryView';
import { LeftOutStrip } from './LeftOutStrip';
import { TraitView } from './TraitView';

/** Shown only where there is another run, or a model that trained on this project's plants. */
function RunChoices({ request: { against, withTrained } }: { request: TrialRequest }): ReactNode {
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

function Nothing({ kind }: TrialRequest): ReactNode {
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

/** The last report stays on screen while another trait's is worked out, so that the list of traits keeps the focus. */

function Report({ request }: { request: TrialRequest }): ReactNode {
  // Lines have unequal shares of a tray, so their counts do not compare.
  const [traits, setTraits] = useState<string[]>(
    useTask().hasLanes && request.kind === 'varieties' ? ['emergencePct'] : [],
  );
  const [wantsGallery, setWantsGallery] = useState(false);
  const report = useKept(useAnswer('trialReport', { request, traits }), request);
  const trait = report?.shown.at(0);
  const sources = TRIAL_SOURCES.filter((source) => request.kind === 'varieties' || source !== 'ruler');
  const hasGallery = useTask().kind === 'skeleton' && request.kind === 'varieties' && request.source !== 'ruler';
  const isGallery = hasGallery && wantsGallery;
  return (
    <main className="column" style={{ flex: 1 }}>
      <Group className="bar" gap="xs" wrap="nowrap">
        <Segments
          options={sources}
          nameOf={(source) => t(`sourceNames.${source}`)}
          value={request.source}
          onChange={(source) => useSession.setState({ source })}
        />
        {hasGallery && (
          <Segments
            options={[false, true]}
            nameOf={(isOn) => t(isOn ? 'gallery.skeletons' : 'gallery.means')}
            value={isGallery}
            onChange={setWantsGallery}
          />
        )}
        {trait && !isGallery && (
          <Select
            aria-label={t('statistics.trait')}
            options={report?.traits ?? []}
            nameOf={traitName}
            value={trait}
            onChange={(first) => setTraits([first, ...traits.slice(1)])}
          />
        )}
        {trait && (
          <Text size="xs" c="dimmed" truncate>
            {t('reports.click')}
          </Text>
        )}
        {request.kind === 'accuracy' && request.source === 'model' && <RunChoices request={request} />}
      </Group>
      <LeftOutStrip photos={report?.leftOut?.filter(({ traits }) => !trait || traits.includes(trait)) ?? []} />
      {isGallery && <GalleryView key={request.source} source={request.source} />}
      {!isGallery && !report && <Waiting />}
      {!isGallery &&
        report &&
        (trait ? (
          <TraitView report={report} onAgainst={(other) => setTraits([trait, other])} />
        ) : (
          <Nothing {...request} />
        ))}
    </main>
  );
}

/** Accuracy or Varieties, a trait at a time. */
export function ReportScreen(): ReactNode {
  const request = useSession(useShallow(trialRequestOf));
  return request && <Report request={request} />;
}
