import { Button, Divider, Group, Popover, Slider, Stack, Text } from '@mantine/core';
import { IconContrast } from '@tabler/icons-react';
import { Fragment, type ReactNode } from 'react';
import { TASK_TOOLS } from '#core/tasks/task';
import { t } from '#core/translate';
import { ActionIconButton } from '../actions/ActionButton';
import type { ActionId } from '../actions/action';
import { ToolButton } from '../frame/controls';
import { useEditor, usePhotoTask } from '../state/editor';

const GROUPS: ActionId[][] = [
  ['select', 'trace', 'node', 'pod', 'rotatedBox', 'uprightBox'],
  ['disc', 'ruler', 'protractor'],
  ['undo', 'redo'],
  ['fitPlant', 'fitPhoto'],
];

function LightSlider({ setting }: { setting: 'brightness' | 'contrast' }): ReactNode {
  const value = useEditor((editor) => editor[setting]);
  return (
    <div>
      <Text size="xs">{t(`canvas.${setting}`)}</Text>
      <Slider
        size="sm"
        min={0.4}
        max={3}
        step={0.05}
        label={null}
        thumbLabel={t(`canvas.${setting}`)}
        value={value}
        onChange={(changed) => useEditor.setState({ [setting]: changed })}
      />
    </div>
  );
}

export function Toolbar(): ReactNode {
  const { tools, mapped } = usePhotoTask();
  const lacking: string[] = TASK_TOOLS.filter((id) => !tools.includes(id));
  return (
    <Group className="bar" role="toolbar" gap={1} h="auto" mih={42} py={5}>
      {GROUPS.map((ids, index) => (
        <Fragment key={ids[0]}>
          {index > 0 && <Divider orientation="vertical" my={4} mx={4} />}
          {ids
            .filter((id) => !lacking.includes(id))
            .map((id) => (
              <ActionIconButton key={id} id={id} />
            ))}
        </Fragment>
      ))}
      {mapped && <ActionIconButton id="showDensity" />}
      <Popover width={220} shadow="md" trapFocus>
        <Popover.Target>
          <ToolButton icon={IconContrast} label={t('canvas.light')} mr="auto" />
        </Popover.Target>
        <Popover.Dropdown>
          <Stack gap="xs">
            <LightSlider setting="brightness" />
            <LightSlider setting="contrast" />
            <Button
              size="compact-xs"
              variant="default"
              onClick={() => useEditor.setState({ brightness: 1, contrast: 1 })}
            >
              {t('canvas.resetLight')}
            </Button>
          </Stack>
        </Popover.Dropdown>
      </Popover>
      {tools.includes('node') && <ActionIconButton id="ends" />}
      <ActionIconButton id="grid" />
    </Group>
  );
}
