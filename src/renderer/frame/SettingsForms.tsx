import { Button, Group, Switch, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { DISC_CM, settingsSchema } from '../../core/project';
import { t } from '../../core/translate';
import { send } from '../bridge';
import { showDialog, useSettings } from '../state/session';
import { DecimalInput, Form } from './Form';

type Typed = string | number;

const discCmOf = (typed: Typed): number | null => (typed === '' ? null : Number(typed));
const isDiscCm = (typed: Typed): boolean => settingsSchema.shape.discCm.safeParse(discCmOf(typed)).success;

function DiscInput({ value, onChange }: { value: Typed; onChange: (value: Typed) => void }): ReactNode {
  const error = !isDiscCm(value) && t('disc.range', DISC_CM);
  return (
    <DecimalInput
      data-autofocus
      label={t('disc.label')}
      description={t('disc.description')}
      value={value}
      onChange={onChange}
      error={error}
    />
  );
}

export function DiscQuestion(): ReactNode {
  const [disc, setDisc] = useState<Typed>('');
  return (
    <Form
      submitLabel={t('disc.use')}
      isValid={disc !== '' && isDiscCm(disc)}
      onSubmit={() => send('changeSettings', { discCm: discCmOf(disc), discAsked: true })}
      other={
        <Button variant="default" onClick={() => send('changeSettings', { discAsked: true })}>
          {t('disc.later')}
        </Button>
      }
    >
      <Text size="sm">{t('disc.why')}</Text>
      <DiscInput value={disc} onChange={setDisc} />
    </Form>
  );
}

export function SettingsForm(): ReactNode {
  const settings = useSettings();
  const [disc, setDisc] = useState<Typed>(settings.discCm ?? '');
  const [countCotyledonNode, setCountCotyledonNode] = useState(settings.countCotyledonNode);
  const [compactBelow, setCompactBelow] = useState<Typed>(settings.plantTypeLimitsDeg[0]);
  const [openAbove, setOpenAbove] = useState<Typed>(settings.plantTypeLimitsDeg[1]);
  const limits = settingsSchema.shape.plantTypeLimitsDeg.safeParse(
    [compactBelow, openAbove].map((typed) => parseFloat(String(typed))),
  );
  function submit(): void {
    if (limits.success)
      send('changeSettings', {
        discCm: discCmOf(disc),
        discAsked: true,
        countCotyledonNode,
        plantTypeLimitsDeg: limits.data,
      });
    showDialog(null);
  }
  return (
    <Form submitLabel={t('settings.apply')} isValid={isDiscCm(disc) && limits.success} onSubmit={submit}>
      <DiscInput value={disc} onChange={setDisc} />
      <Switch
        label={t('settings.countCotyledonNode')}
        checked={countCotyledonNode}
        onChange={({ target }) => setCountCotyledonNode(target.checked)}
      />
      <Group grow align="flex-start">
        <DecimalInput label={t('settings.compactBelow')} value={compactBelow} onChange={setCompactBelow} />
        <DecimalInput
          label={t('settings.openAbove')}
          value={openAbove}
          onChange={setOpenAbove}
          error={!limits.success && t('settings.limitsOrder')}
        />
      </Group>
    </Form>
  );
}
