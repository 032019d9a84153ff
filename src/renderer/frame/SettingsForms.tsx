import { Button, Group, Switch, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { CM_PER_PX, DISC_CM, settingsSchema, type Settings } from '#core/project';
import { t } from '#core/translate';
import { send } from '../bridge';
import { showDialog, useSettings, useTask } from '../state/session';
import { DecimalInput, Form } from './Form';
import { TaskSelect } from './TaskSelect';

type Typed = string | number;

interface ScaleField {
  /** Null for a task that needs no scale. */
  input: ReactNode;
  isEmpty: boolean;
  isValid: boolean;
  changes: Partial<Settings>;
}

/** The disc's diameter or the ground resolution, whichever the task has. */
function useScaleField(): ScaleField {
  const settings = useSettings();
  const { scale } = useTask();
  const [typed, setTyped] = useState<Partial<Record<'discCm' | 'cmPerPx', Typed>>>({});
  const [name, texts, range] =
    scale === 'disc' ? (['discCm', 'disc', DISC_CM] as const) : (['cmPerPx', 'ground', CM_PER_PX] as const);
  const shown = typed[name] ?? settings[name] ?? '';
  const value = shown === '' ? null : Number(shown);
  const isValid = settingsSchema.shape[name].safeParse(value).success;
  const input = scale !== 'none' && (
    <DecimalInput
      data-autofocus
      label={t(`${texts}.label`)}
      description={t(`${texts}.description`)}
      value={shown}
      onChange={(text) => setTyped({ ...typed, [name]: text })}
      error={!isValid && t(`${texts}.range`, range)}
    />
  );
  return { input, isEmpty: value === null, isValid, changes: { [name]: value, discAsked: true } };
}

/** Asked once, as a new project's first photos come in. */
export function FirstQuestions(): ReactNode {
  const hasDisc = useTask().scale === 'disc';
  const { input, isEmpty, isValid, changes } = useScaleField();
  return (
    <Form
      submitLabel={t(hasDisc ? 'disc.use' : 'disc.go')}
      isValid={isValid && !(hasDisc && isEmpty)}
      onSubmit={() => send('changeSettings', changes)}
      other={
        hasDisc && (
          <Button variant="default" onClick={() => send('changeSettings', { discAsked: true })}>
            {t('disc.later')}
          </Button>
        )
      }
    >
      <TaskSelect />
      {hasDisc && <Text size="sm">{t('disc.why')}</Text>}
      {input}
    </Form>
  );
}

export function SettingsForm(): ReactNode {
  const settings = useSettings();
  const { kind } = useTask();
  const scale = useScaleField();
  const [countCotyledonNode, setCountCotyledonNode] = useState(settings.countCotyledonNode);
  const [compactBelow, setCompactBelow] = useState<Typed>(settings.plantTypeLimitsDeg[0]);
  const [openAbove, setOpenAbove] = useState<Typed>(settings.plantTypeLimitsDeg[1]);
  const limits = settingsSchema.shape.plantTypeLimitsDeg.safeParse(
    [compactBelow, openAbove].map((typed) => parseFloat(String(typed))),
  );
  function submit(): void {
    if (limits.success)
      send('changeSettings', {
        ...scale.changes,
        countCotyledonNode,
        plantTypeLimitsDeg: limits.data,
      });
    showDialog(null);
  }
  return (
    <Form submitLabel={t('settings.apply')} isValid={scale.isValid && limits.success} onSubmit={submit}>
      <TaskSelect />
      {scale.input}
      {kind === 'skeleton' && (
        <>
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
        </>
      )}
    </Form>
  );
}
