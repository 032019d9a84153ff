import { Center, SimpleGrid, Stack, Text, ThemeIcon, Title, UnstyledButton } from '@mantine/core';
import { IconFolderOpen, IconFolderPlus, IconPlant2, IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { t } from '#core/translate';
import { runAction } from '../actions/all-actions';
import { send } from '../bridge';
import { Logo } from '../frame/Logo';
import { useAnswer } from '../state/queries';

const CHOICES = [
  ['addFolder', IconFolderPlus],
  ['openSample', IconPlant2],
  ['newProject', IconPlus],
  ['openProject', IconFolderOpen],
] as const;

export function Welcome(): ReactNode {
  const recent = useAnswer('recentProjects') ?? [];
  return (
    <Center component="main" className="scroll" bg="var(--panel)" style={{ alignItems: 'safe center' }}>
      <Stack w={820} gap="xl" py="xl">
        <Stack align="center" gap="xs">
          <Logo size={64} />
          <Title order={1} size="h2" mt="xs">
            {t('welcome.title')}
          </Title>
          <Text c="dimmed" ta="center" maw={560}>
            {t('welcome.purpose')}
          </Text>
        </Stack>
        <SimpleGrid cols={4} spacing="sm">
          {CHOICES.map(([id, Icon], index) => (
            <UnstyledButton
              key={id}
              className="choice"
              display="flex"
              style={{ flexDirection: 'column' }}
              onClick={() => runAction(id)}
            >
              <ThemeIcon size={36} variant={index === 0 ? 'filled' : 'light'}>
                <Icon size={20} stroke={1.7} />
              </ThemeIcon>
              <Text fw={600} mt="sm">
                {t(`welcome.${id}.name`)}
              </Text>
              <Text size="xs" c="dimmed" mt={4}>
                {t(`welcome.${id}.about`)}
              </Text>
            </UnstyledButton>
          ))}
        </SimpleGrid>
        {recent.length > 0 && (
          <Stack gap={2}>
            <Text className="heading" px={10} mb={4}>
              {t('welcome.recent')}
            </Text>
            {recent.map(({ name, folder }) => (
              <UnstyledButton key={folder} className="recent" onClick={() => send('openRecent', folder)}>
                <Text size="sm" truncate>
                  <Text span inherit fw={600}>
                    {name}
                  </Text>{' '}
                  <Text span size="xs" c="dimmed" ml="xs">
                    {folder}
                  </Text>
                </Text>
              </UnstyledButton>
            ))}
          </Stack>
        )}
      </Stack>
    </Center>
  );
}
