import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { t } from '#core/translate';
import { readingOf } from '../canvas/paint-overlay';
import { useView } from '../canvas/view';
import { taskIn, useEditor } from '../state/editor';
import { useHistory } from '../state/history';

function Zoom(): ReactNode {
  return `${useView(({ zoom }) => Math.round(100 * zoom))}%`;
}

function Reading(): ReactNode {
  const reading = useEditor(readingOf);
  return (
    reading && (
      <Text component="output" size="xs" fw={650} flex="none" className="figures" aria-label={t('canvas.reading')}>
        {reading}
      </Text>
    )
  );
}

export function StatusBar(): ReactNode {
  const tool = useEditor((editor) =>
    editor.tool === 'select' && taskIn(editor).kind === 'skeleton' ? 'skeleton' : editor.tool,
  );
  const isHiding = useEditor(({ hideAll, hideRotated, hideUpright }) => hideAll || hideRotated || hideUpright);
  const isSaved = useHistory(({ unsaved }) => unsaved === 0);
  return (
    <Group className="status" gap="md" wrap="nowrap">
      <Text size="xs" c="dimmed" truncate>
        {isHiding ? t('canvas.hiding') : t(`hints.${tool}`)}
      </Text>
      <Reading />
      <Text size="xs" c="dimmed" ml="auto" flex="none">
        {t(isSaved ? 'canvas.saved' : 'canvas.saving')}
      </Text>
      <Text size="xs" c="dimmed" flex="none" w={40} ta="right" className="figures">
        <Zoom />
      </Text>
    </Group>
  );
}
