import { ActionIcon, Anchor, ColorSwatch, Group, Kbd, Stack, Text, UnstyledButton } from '@mantine/core';
import { IconEye, IconEyeOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { labelsOf } from '#core/annotation/labels';
import type { PhotoDetail } from '#core/project';
import { cautionsOf } from '#core/reports/notices';
import { classTitle } from '#core/review/classes';
import { t } from '#core/translate';
import { storedReview, toggled, useEditor, usePhotoTask } from '../../state/editor';
import { chooseClass } from '../../state/label-commands';
import { showDialog, useSettings } from '../../state/session';
import { WARNING_COLOUR } from '../PhotoFacts';
import { ScoreSlider } from './ScoreSlider';

export function ClassList({ photo }: { photo: PhotoDetail }): ReactNode {
  const { classes } = useSettings();
  const cautions = cautionsOf(usePhotoTask());
  const hidden = useEditor(({ hiddenClasses }) => hiddenClasses);
  const boxClass = useEditor((editor) => editor.boxClass);
  const labels = labelsOf(storedReview(photo));
  return (
    <Stack className="section" gap={2} style={{ border: 0 }}>
      <Group justify="space-between">
        <Text className="heading">{t('classes.title')}</Text>
        <Anchor component="button" size="xs" onClick={() => showDialog('classes')}>
          {t('classes.edit')}
        </Anchor>
      </Group>
      {classes.map(({ name, colour, key }) => (
        <Group key={name} gap={8} wrap="nowrap">
          <UnstyledButton flex={1} miw={0} aria-pressed={name === boxClass} onClick={() => chooseClass(name)}>
            <Group gap={8} wrap="nowrap">
              <ColorSwatch size={12} color={colour} />
              <Text size="xs" fw={name === boxClass ? 650 : 400} truncate>
                {classTitle(name)}
              </Text>
              {name === boxClass && (
                <Text size="xs" c="dimmed" flex="none">
                  {t('classes.nextBox')}
                </Text>
              )}
            </Group>
          </UnstyledButton>
          <Text size="xs" c="dimmed" className="figures">
            {labels.filter((label) => label.label === name).length}
          </Text>
          {key && <Kbd size="xs">{key}</Kbd>}
          <ActionIcon
            size="sm"
            variant="subtle"
            color="gray"
            aria-label={t(hidden.has(name) ? 'classes.show' : 'classes.hide', { name: classTitle(name) })}
            onClick={() => useEditor.setState({ hiddenClasses: toggled(hidden, name) })}
          >
            {hidden.has(name) ? <IconEyeOff size={15} /> : <IconEye size={15} />}
          </ActionIcon>
        </Group>
      ))}
      {cautions.map((caution) => (
        <Text key={caution} size="xs" c={WARNING_COLOUR} mt={4}>
          {caution}
        </Text>
      ))}
      <ScoreSlider key={photo.id} photo={photo} />
    </Stack>
  );
}
