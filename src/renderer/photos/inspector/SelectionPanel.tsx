import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { t } from '#core/translate';
import { ActionIconButton } from '../../actions/ActionButton';
import { describeLabel } from '../../canvas/paint-overlay';
import { selectedLabels, useEditor } from '../../state/editor';

export function SelectionPanel(): ReactNode {
  const description = useEditor((editor) => {
    const labels = selectedLabels(editor);
    return labels.length > 1 ? t('inspector.selected', { count: labels.length }) : labels.map(describeLabel).at(0);
  });
  return (
    description && (
      <Group
        gap={2}
        px={10}
        py={4}
        wrap="nowrap"
        bg="var(--panel)"
        style={{ borderTop: 'var(--line)' }}
        role="group"
        aria-label={t('inspector.selection')}
      >
        <Text size="xs" fw={600} mr="auto" pl={4} truncate>
          {description}
        </Text>
        {(['setBase', 'setMainStem', 'link', 'delete'] as const).map((id) => (
          <ActionIconButton key={id} id={id} />
        ))}
      </Group>
    )
  );
}
