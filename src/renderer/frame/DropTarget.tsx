import { Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { valueOf } from '#core/problem';
import { t } from '#core/translate';
import { inBackground } from '../bridge';
import { current } from '../canvas/gesture';

/** The whole window takes dropped photos, folders and projects. */
export function DropTarget(): ReactNode {
  const [isOver, setOver] = useState(false);
  useWindowEvent('dragover', (event) => {
    event.preventDefault();
    setOver(event.dataTransfer?.types.includes('Files') ?? false);
  });
  useWindowEvent('dragleave', ({ relatedTarget }) => setOver((was) => was && relatedTarget !== null));
  useWindowEvent('drop', (event) => {
    event.preventDefault();
    setOver(false);
    current.gesture.finish?.();
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) inBackground(window.internode.drop(files).then(valueOf));
  });
  return (
    isOver && (
      <div className="drop-target">
        <Text size="xl" fw={600}>
          {t('welcome.dropNow')}
        </Text>
      </div>
    )
  );
}
