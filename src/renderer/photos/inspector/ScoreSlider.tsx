import { Group, Slider, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Annotation, Review } from '#core/annotation/annotation';
import { shownPart } from '#core/annotation/operations';
import type { PhotoDetail } from '#core/project';
import { t } from '#core/translate';
import { storedReview, useEditor } from '../../state/editor';
import { editReview } from '../../state/history';

/** Drops the model's weak shapes, as an edit. It can be lowered again until the next edit, and undone after that. */
export function ScoreSlider({ photo }: { photo: PhotoDetail }): ReactNode {
  const [slid, setSlid] = useState<{ score: number; from: Review; to: Review }>();
  const stored = storedReview(photo);
  const isCurrent = slid && (useEditor.getState().isFiltering || slid.to === stored);
  const { score, from } = isCurrent ? slid : { score: 0, from: stored };
  const shapesIn = ({ nodes, boxes }: Annotation): number => nodes.length + boxes.length;
  if ([...from.nodes, ...from.boxes].every((shape) => shape.score === undefined)) return null;
  const dropped = shapesIn(from) - shapesIn(shownPart(from, score));

  function preview(least: number): void {
    setSlid({ score: least, from, to: stored });
    useEditor.setState({ draft: shownPart(from, least), isFiltering: true });
  }

  function apply(least: number): void {
    const kept = shownPart(from, least);
    if (shapesIn(kept) !== shapesIn(stored)) editReview(() => kept);
    useEditor.setState({ draft: null, isFiltering: false });
    setSlid({ score: least, from, to: storedReview(useEditor.getState().photo ?? photo) });
  }

  return (
    <Stack gap={2} mt={6}>
      <Group justify="space-between">
        <Text size="xs">{t('classes.minScore', { score: score.toFixed(2) })}</Text>
        <Text size="xs" c="dimmed">
          {dropped > 0 && t('classes.dropped', { count: dropped })}
        </Text>
      </Group>
      <Slider
        size="sm"
        min={0}
        max={1}
        step={0.01}
        label={null}
        thumbLabel={t('classes.slider')}
        value={score}
        onChange={preview}
        onChangeEnd={apply}
      />
    </Stack>
  );
}
