import { Anchor, Group, Pagination, Stack, Text } from '@mantine/core';
import { IconPlant2 } from '@tabler/icons-react';
import { useMemo, useState, type ReactNode } from 'react';
import { GALLERY_PAGE } from '#core/reports/document';
import { galleryCharts } from '#core/reports/gallery';
import type { TrialSource } from '#core/reports/trial';
import { t } from '#core/translate';
import { ActionButton } from '../actions/ActionButton';
import { EmptyScreen, Waiting } from '../frame/EmptyScreen';
import { showPhotosOf } from '../state/navigation';
import { useAnswer } from '../state/queries';
import { Plots } from './Plots';

function Page({
  source,
  page,
  onPage,
}: {
  source: TrialSource;
  page: number;
  onPage: (page: number) => void;
}): ReactNode {
  const gallery = useAnswer('gallery', { source, page });
  const charts = useMemo(() => gallery && galleryCharts(gallery), [gallery]);
  if (!gallery || !charts) return <Waiting />;
  if (gallery.total === 0)
    return (
      <EmptyScreen icon={IconPlant2} title={t('gallery.emptyTitle')} advice={t('gallery.emptyAdvice')}>
        <ActionButton id="addSheet" variant="filled" size="sm" />
      </EmptyScreen>
    );
  return (
    <Stack className="scroll" p="lg" gap="md">
      <Text size="xs" c="dimmed">
        {t('gallery.about')}
      </Text>
      <Group gap="xl" align="flex-start">
        {charts.map((chart) => (
          <div key={chart.title}>
            <Anchor component="button" fw={600} size="sm" onClick={() => showPhotosOf('variety', chart.title)}>
              {chart.title}
            </Anchor>
            <Plots chart={chart} />
          </div>
        ))}
      </Group>
      <Pagination
        size="sm"
        hideWithOnePage
        withControls={false}
        total={Math.ceil(gallery.total / GALLERY_PAGE)}
        value={page + 1}
        onChange={(number) => onPage(number - 1)}
      />
    </Stack>
  );
}

/** Each variety's skeletons, at one scale. */
export function GalleryView({ source }: { source: TrialSource }): ReactNode {
  const [page, setPage] = useState(0);
  return <Page key={page} source={source} page={page} onPage={setPage} />;
}
