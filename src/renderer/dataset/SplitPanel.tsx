import { Alert, Button, ColorSwatch, Group, NumberInput, Stack, Text, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import {
  DEFAULT_PLAN,
  GROUPINGS,
  parseRatio,
  planKey,
  planSchema,
  SPLIT_NAMES,
  type SplitPlan,
} from '#core/dataset/split';
import { totalOf, type DatasetSummary } from '#core/dataset/summary';
import { t } from '#core/translate';
import { Select } from '../frame/controls';
import { Balance, PART_COLOURS } from './Balance';

function Parts({ photos, plants }: DatasetSummary): ReactNode {
  return (
    <>
      <Balance counts={photos} size="xl" />
      <Group gap="xl">
        {SPLIT_NAMES.map((part) => (
          <Group key={part} gap={8} role="group" aria-label={t(`dataset.parts.${part}`)} align="flex-start">
            <ColorSwatch size={12} mt={4} color={PART_COLOURS[part]} withShadow={false} />
            <div>
              <Text size="sm" fw={600}>
                {t(`dataset.parts.${part}`)} {Math.round((100 * photos[part]) / totalOf(photos))}%
              </Text>
              <Text size="xs" c="dimmed">
                {t('dataset.split.photos', { count: photos[part] })} ·{' '}
                {t('dataset.split.plants', { count: plants[part] })}
              </Text>
            </div>
          </Group>
        ))}
      </Group>
    </>
  );
}

interface SplitPanelProps {
  summary: DatasetSummary;
  isBusy: boolean;
  onSplit: (plan: SplitPlan) => void;
}

export function SplitPanel({ summary, isBusy, onSplit }: SplitPanelProps): ReactNode {
  const stored = summary.plan;
  const start = stored ?? DEFAULT_PLAN;
  const [ratio, setRatio] = useState(start.ratio.join(':'));
  const [seed, setSeed] = useState<string | number>(start.seed);
  const [groupBy, setGroupBy] = useState(start.groupBy);
  const plan = planSchema.safeParse({ ratio: parseRatio(ratio), seed, groupBy }).data;
  const isOther = plan !== undefined && (!stored || planKey(plan) !== planKey(stored));
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (isOther) onSplit(plan);
      }}
    >
      <Stack gap="sm">
        {stored && <Parts {...summary} />}
        <Group gap="sm" align="flex-start">
          <TextInput
            size="xs"
            w={190}
            label={t('dataset.split.ratio')}
            value={ratio}
            error={!parseRatio(ratio) && t('dataset.split.ratioError')}
            onChange={({ target }) => setRatio(target.value)}
          />
          <Select
            w={150}
            label={t('dataset.split.groupBy')}
            options={GROUPINGS}
            nameOf={(unit) => t(`dataset.units.${unit}`)}
            value={groupBy}
            onChange={setGroupBy}
          />
          <NumberInput
            size="xs"
            w={110}
            label={t('dataset.split.seed')}
            allowDecimal={false}
            allowNegative={false}
            value={seed}
            error={!planSchema.shape.seed.safeParse(seed).success}
            onChange={setSeed}
          />
          <Button
            type="submit"
            size="xs"
            mt={25}
            variant={stored ? 'default' : 'filled'}
            disabled={!isOther}
            loading={isBusy}
          >
            {t(stored ? 'dataset.split.change' : 'dataset.split.make')}
          </Button>
        </Group>
        {stored && isOther ? (
          <Alert color="orange" p="xs">
            {t('dataset.split.warning')}
          </Alert>
        ) : (
          <Text size="xs" c="dimmed" maw={760}>
            {t('dataset.split.about')}
          </Text>
        )}
      </Stack>
    </form>
  );
}
