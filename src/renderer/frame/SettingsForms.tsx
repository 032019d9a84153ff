import { Button, Group, Radio, Switch, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { CM_PER_PX, DISC_CM, settingsSchema, type Settings } from '#core/project';
import { t } from '#core/translate';
import { send } from '../bridge';
import { showDialog, useSession, useSettings, useTask } from '../state/session';
import { DecimalInput, Form } from './Form';
import { TaskSelect } from './TaskSelect';

type Typed = string | number;

interface ScaleField {
  /** Null for a task that needs no scale. */
  input: ReactNode;
  isEmpty: boolean;
  isValid: boolean;
  changes: Partial<Settings>;
  /** Another value than the one that the project had. */
  replaces: number | null;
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
  return {
    input,
    isEmpty: value === null,
    isValid,
    changes: { [name]: value, discAsked: true },
    replaces: value === settings[name] ? null : settings[name],
  };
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
  const hasPhotos = useSession(({ rows }) => (rows?.size ?? 0) > 0);
  const [isCorrection, setIsCorrection] = useState(false);
  const asks = hasPhotos && scale.replaces !== null;
  function submit(): void {
    const { discCm, cmPerPx } = scale.changes;
    if (asks && !isCorrection) send('changeScaleForNew', discCm === undefined ? { cmPerPx } : { discCm });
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
      {asks && (
        <Radio.Group
          label={t('scale.whose')}
          value={String(isCorrection)}
          onChange={(value) => setIsCorrection(value === 'true')}
        >
          <Radio mt={6} value="false" label={t('scale.forNew', { before: scale.replaces })} />
          <Radio mt={6} value="true" label={t('scale.forAll', { before: scale.replaces })} />
        </Radio.Group>
      )}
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
