import { Badge, Button, Group, Text, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { IconMoon, IconSun } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { t } from '#core/translate';
import { ActionButton, ActionIconButton } from '../actions/ActionButton';
import { SCREENS, useSession } from '../state/session';
import { LanguageMenu } from './LanguageMenu';
import { Logo } from './Logo';
import { ToolButton } from './controls';

function ThemeSwitch(): ReactNode {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  const icon = other === 'dark' ? IconMoon : IconSun;
  return <ToolButton icon={icon} label={t(`header.${other}`)} onClick={() => setColorScheme(other)} />;
}

export function Header(): ReactNode {
  const Wide = useMediaQuery('(min-width: 1280px)', true, { getInitialValueInEffect: false })
    ? ActionButton
    : ActionIconButton;
  const screen = useSession((session) => session.screen);
  const project = useSession((session) => session.project);
  return (
    <Group component="header" className="header" gap="xs" wrap="nowrap">
      <Logo size={26} />
      <Text component={project ? 'h1' : 'p'} fw={650} truncate title={project?.folder}>
        {project?.name ?? 'Internode'}
      </Text>
      {project?.settings.isSample && (
        <Badge variant="light" color="grape" tt="none" miw={60} title={t('sample.notice')}>
          {t('sample.badge')}
        </Badge>
      )}
      {project && (
        <Group component="nav" gap={2} ml="md" wrap="nowrap" flex="none" aria-label={t('screens.name')}>
          {SCREENS.map((each) => (
            <Button
              key={each}
              size="xs"
              fz="sm"
              variant={each === screen ? 'light' : 'subtle'}
              color={each === screen ? undefined : 'gray'}
              aria-current={each === screen && 'page'}
              onClick={() => useSession.setState({ screen: each })}
            >
              {t(`screens.${each}`)}
            </Button>
          ))}
        </Group>
      )}
      <Group ml="auto" gap={6} wrap="nowrap" flex="none">
        {project && (
          <>
            <Wide id="addFolder" />
            <Wide id="saveReport" />
            <ActionIconButton id="settings" />
          </>
        )}
        <LanguageMenu />
        <ThemeSwitch />
        <ActionIconButton id="help" />
      </Group>
    </Group>
  );
}
