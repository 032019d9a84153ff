import { Box, Group, Kbd, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { t } from '#core/translate';
import { MENUS } from './all-actions';
import { spellKey } from './keyboard';

const POINTER = ['zoom', 'pan', 'add', 'turn', 'newNode', 'remove', 'grow', 'branch', 'relink'] as const;

function Section({ title, rows }: { title: string; rows: [string, string[]][] }): ReactNode {
  return (
    <Box mb="md" style={{ breakInside: 'avoid' }}>
      <Text className="heading" mb={4}>
        {title}
      </Text>
      {rows.map(([name, keys]) => (
        <Group key={name} justify="space-between" wrap="nowrap" gap="xs" mih={24}>
          <Text size="xs">{name}</Text>
          <Group gap={3} wrap="nowrap">
            {keys.map((key) => (
              <Kbd key={key} size="xs" style={{ whiteSpace: 'nowrap' }}>
                {key}
              </Kbd>
            ))}
          </Group>
        </Group>
      ))}
    </Box>
  );
}

export function HelpSheet(): ReactNode {
  const spelled = (keys: string[]): string[] =>
    keys.length > 2 ? [`${keys[0]} … ${keys[keys.length - 1]}`] : keys.map(spellKey);
  return (
    <Box style={{ columnCount: 3, columnGap: 32 }}>
      {MENUS.map(({ name, groups }) => (
        <Section
          key={name}
          title={t(`menus.${name}`)}
          rows={groups.flat().flatMap(({ id, keys }) => (keys ? [[t(`actions.${id}`), spelled(keys)]] : []))}
        />
      ))}
      <Section
        title={t('pointer.title')}
        rows={POINTER.map((use) => [t(`pointer.${use}.name`), [t(`pointer.${use}.how`)]])}
      />
    </Box>
  );
}
