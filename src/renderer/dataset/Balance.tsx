import { Progress } from '@mantine/core';
import type { ReactNode } from 'react';
import { SPLIT_NAMES, type SplitName } from '#core/dataset/split';
import { totalOf, type BySplit } from '#core/dataset/summary';
import { COLOURS } from '#core/review/classes';

export const PART_COLOURS: Record<SplitName, string> = {
  train: COLOURS.blue,
  test: COLOURS.orange,
  validation: COLOURS.purple,
};

/** The parts' shares as one bar. The figures beside it say the same, so a screen reader is spared it. */
export function Balance({ counts, size = 'md' }: { counts: BySplit; size?: 'md' | 'xl' }): ReactNode {
  return (
    <Progress.Root size={size} aria-hidden>
      {SPLIT_NAMES.map((part) => (
        <Progress.Section
          key={part}
          value={(100 * counts[part]) / (totalOf(counts) || 1)}
          color={PART_COLOURS[part]}
          withAria={false}
        />
      ))}
    </Progress.Root>
  );
}
