import { Stack, Table } from '@mantine/core';
import type { ReactNode } from 'react';
import type { PhotoDetail, PhotoRow } from '#core/project';
import { linesOf } from '#core/traits/lanes';
import { traitName } from '#core/traits/trait-title';
import { t } from '#core/translate';
import { ActionButton } from '../../actions/ActionButton';
import { useSettings } from '../../state/session';

const SHOWN = ['cells', 'emergencePct'];

/** The lines that a tray's rows or columns are sown with. */
export function LineTable({ photo, row: { values } }: { photo: PhotoDetail; row: PhotoRow }): ReactNode {
  const lines = linesOf(photo, values?.kind === 'count' ? values.lanes : undefined, useSettings());
  const lanesOf = (plant: string): string =>
    photo.specimens.flatMap(({ name }, lane) => (name === plant ? lane + 1 : [])).join(', ');
  return (
    <Stack className="section" gap={6}>
      {lines && photo.lanes && (
        <Table
          fz="xs"
          verticalSpacing={2}
          horizontalSpacing={4}
          tabularNums
          data={{
            head: ['', t(`lanes.heading.${photo.lanes}`), ...SHOWN.map((trait) => traitName(trait))],
            body: lines.map(({ plant, variety, traits }) => [
              [plant, variety].filter(Boolean).join(' · '),
              lanesOf(plant),
              ...SHOWN.map((trait) => traits[trait]),
            ]),
          }}
        />
      )}
      <ActionButton id="lanes" size="compact-xs" />
    </Stack>
  );
}
