import { Box, CloseButton, Group, Stack, Text } from '@mantine/core';
import { IconSquare, IconSquareX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { round } from '#core/numbers';
import { DENSEST_OPACITY, densestCount, DENSITY_COLOUR } from '#core/picture/density-cells';
import { t } from '#core/translate';
import { useEditor } from '../state/editor';
import { hideMistakes, MISTAKE_COLOURS, mistakesOf, useMistakes } from './mistakes';
import { INK } from './paint';
import { shownDensity } from './paint-density';

function Legend({ children }: { children: ReactNode }): ReactNode {
  return (
    <Group gap={6} px="xs" mih={26} bg={INK} c="white" fz="xs" bdrs="md" role="note">
      {children}
    </Group>
  );
}

function MistakesLegend(): ReactNode {
  const { isShown, iou } = useMistakes();
  const photo = useEditor((editor) => editor.photo);
  if (!isShown || !photo) return null;
  const mistakes = mistakesOf(photo, iou);
  return (
    <Legend>
      {mistakes ? (
        <>
          <IconSquare size={16} color={MISTAKE_COLOURS.missed} />
          <Text inherit>{t('models.mistakes.missed', { count: mistakes.missed.length })}</Text>
          <IconSquareX size={16} color={MISTAKE_COLOURS.wrong} />
          <Text inherit>{t('models.mistakes.wrong', { count: mistakes.wrong.length })}</Text>
        </>
      ) : (
        t('models.mistakes.none')
      )}
      <CloseButton
        size="sm"
        c="white"
        variant="transparent"
        aria-label={t('models.mistakes.hide')}
        onClick={hideMistakes}
      />
    </Legend>
  );
}

function DensityLegend(): ReactNode {
  const map = useEditor(shownDensity);
  if (!map) return null;
  const most = densestCount(map);
  const densest = `color-mix(in srgb, ${DENSITY_COLOUR} ${100 * DENSEST_OPACITY}%, transparent)`;
  return (
    <Legend>
      0
      <Box w={80} h={10} bg={`linear-gradient(to right, transparent, ${densest}), dimgray`} />
      {map.cellM2
        ? t('models.density.perM2', { value: round(most / map.cellM2, 1) })
        : t('models.density.perCell', { value: most })}
    </Legend>
  );
}

/** Over the canvas's top left corner. */
export function Legends(): ReactNode {
  return (
    <Box pos="relative">
      <Stack pos="absolute" top={8} left={8} gap={4} align="flex-start" style={{ zIndex: 1 }}>
        <MistakesLegend />
        <DensityLegend />
      </Stack>
    </Box>
  );
}
