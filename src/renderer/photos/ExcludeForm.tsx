import { Button, Group, Text, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { t } from '#core/translate';
import { Form } from '../frame/Form';
import { exclude } from '../state/review-commands';
import { showDialog } from '../state/session';

const USUAL_REASONS = ['blurred', 'broken', 'wrongPlant', 'cut'] as const;

function excludeFor(reason: string): void {
  exclude(reason);
  showDialog(null);
}

export function ExcludeForm(): ReactNode {
  const [reason, setReason] = useState('');
  return (
    <Form submitLabel={t('exclude.submit')} isValid={reason.trim() !== ''} onSubmit={() => excludeFor(reason.trim())}>
      <Text size="sm" c="dimmed">
        {t('exclude.about')}
      </Text>
      <TextInput
        data-autofocus
        label={t('exclude.reason')}
        maxLength={500}
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
      <Group gap={6}>
        {USUAL_REASONS.map((usual) => (
          <Button
            key={usual}
            size="compact-xs"
            variant="light"
            color="gray"
            onClick={() => excludeFor(t(`exclude.${usual}`))}
          >
            {t(`exclude.${usual}`)}
          </Button>
        ))}
      </Group>
    </Form>
  );
}
