import { Center, Group, Loader, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import type { Icon as IconType } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { t } from '#core/translate';

export function Waiting(): ReactNode {
  return (
    <Center flex={1} bg="var(--panel)">
      <Loader role="progressbar" aria-label={t('photos.coming')} />
    </Center>
  );
}

/** What a screen is for, and the next step. */
export function EmptyScreen({
  icon: Icon,
  title,
  advice,
  children,
}: {
  icon: IconType;
  title: string;
  advice: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Center flex={1} bg="var(--panel)">
      <Stack align="center" gap="sm" maw={440}>
        <ThemeIcon size={56} variant="light" radius="xl">
          <Icon size={30} stroke={1.5} />
        </ThemeIcon>
        <Title order={2} size="h3">
          {title}
        </Title>
        <Text c="dimmed" ta="center" size="sm">
          {advice}
        </Text>
        <Group gap="xs" mt="xs" justify="center">
          {children}
        </Group>
      </Stack>
    </Center>
  );
}
