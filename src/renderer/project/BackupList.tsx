import { Radio, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { timeText } from '#core/dates';
import { t } from '#core/translate';
import { call, tell } from '../bridge';
import { Form } from '../frame/Form';
import { useAnswer } from '../state/queries';

export function BackupList(): ReactNode {
  const backups = useAnswer('backups');
  const [name, setName] = useState('');
  const restore = (): Promise<void> => call('restoreBackup', name).then(() => tell(t('backups.restored')));
  return (
    <Form submitLabel={t('backups.restore')} isValid={name !== ''} onSubmit={restore}>
      <Text size="sm" c="dimmed">
        {t(backups?.length === 0 ? 'problems.noBackups' : 'backups.about')}
      </Text>
      <Radio.Group value={name} onChange={setName} aria-label={t('titles.backups')}>
        <Stack gap="xs">
          {backups?.map(({ name: value, madeAt, reason, holds }) => (
            <Radio
              key={value}
              value={value}
              disabled={!holds}
              label={[timeText(madeAt), reason !== 'routine' && t(`backups.${reason}Reason`)]
                .filter(Boolean)
                .join(' · ')}
              description={holds ? t('backups.holds', holds) : t('backups.unreadable')}
            />
          ))}
        </Stack>
      </Radio.Group>
    </Form>
  );
}
