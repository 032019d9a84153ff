import { ColorSwatch, Group, Table, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { SPLIT_NAMES } from '#core/dataset/split';
import { SIZE_CLASSES, totalOf, type BySplit, type DatasetSummary } from '#core/dataset/summary';
import { classTitle, colourOf } from '#core/review/classes';
import { t } from '#core/translate';
import { useSettings } from '../state/session';
import { Balance } from './Balance';

const MOST_VARIETIES_SHOWN = 300;

const figures = (values: number[]): string[] => values.map((value) => value.toLocaleString());
const partHeadings = (): string[] => [
  ...SPLIT_NAMES.map((part) => t(`dataset.parts.${part}`)),
  t('dataset.screen.balance'),
];
const partCells = (counts: BySplit): ReactNode[] => [
  ...figures(SPLIT_NAMES.map((part) => counts[part])),
  <Balance counts={counts} />,
];

export function ClassTable({ classes, plan, photos }: DatasetSummary): ReactNode {
  const styles = useSettings().classes;
  const head = [
    ...(['class', 'labels', 'inPhotos', ...SIZE_CLASSES] as const).map((key) => t(`dataset.screen.${key}`)),
    ...(plan ? partHeadings() : []),
  ];
  const body = classes.map(({ name, shapes, photos, sizes }) => [
    <Group gap={8} wrap="nowrap">
      <ColorSwatch size={12} radius={3} flex="none" color={colourOf(styles, name)} />
      {classTitle(name)}
    </Group>,
    ...figures([totalOf(shapes), photos, ...sizes]),
    ...(plan ? partCells(shapes) : []),
  ]);
  const untested = classes.filter(({ shapes }) => photos.test > 0 && totalOf(shapes) > 0 && shapes.test === 0);
  return (
    <>
      <Table className="dataset-counts" fz="sm" data={{ head, body }} />
      <Text size="xs" c="dimmed" mt="xs">
        {t('dataset.screen.sizes')}
      </Text>
      {untested.length > 0 && (
        <Text size="xs" mt={4}>
          {t('dataset.screen.missingFrom', { names: untested.map(({ name }) => name).join(', ') })}
        </Text>
      )}
    </>
  );
}

export function VarietyTable({ varieties, plan }: DatasetSummary): ReactNode {
  const head = [t('dataset.screen.variety'), t('dataset.screen.total'), ...(plan ? partHeadings() : [])];
  const body = varieties
    .slice(0, MOST_VARIETIES_SHOWN)
    .map(({ name, photos }) => [name, ...figures([totalOf(photos)]), ...(plan ? partCells(photos) : [])]);
  const more = varieties.length - body.length;
  const caption = more > 0 ? t('dataset.screen.moreVarieties', { count: more }) : undefined;
  return <Table className="dataset-counts" fz="sm" data={{ head, body, caption }} />;
}
