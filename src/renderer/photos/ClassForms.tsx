import {
  ActionIcon,
  Button,
  ColorInput,
  ColorSwatch,
  Group,
  Kbd,
  NativeSelect,
  Stack,
  Text,
  TextInput,
} from '@mantine/core';
import { IconArrowUp, IconPlus } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { CLASS_COLOURS, classStyleSchema, classTitle, type ClassStyle } from '#core/review/classes';
import { isTaskClass } from '#core/tasks/definitions';
import { t } from '#core/translate';
import { call, inBackground } from '../bridge';
import { Form } from '../frame/Form';
import { useEditor } from '../state/editor';
import { chooseClass } from '../state/label-commands';
import { showDialog, useSettings } from '../state/session';

const KEYS = [...'1234567890'];

/** `was` is the class's name in the store, which a new class lacks. */
type Draft = ClassStyle & { was?: string };

async function store(drafts: Draft[]): Promise<void> {
  for (const { was, name } of drafts) {
    if (was === undefined || was === name) continue;
    const { boxClass } = useEditor.getState();
    await call('renameClass', { from: was, to: name });
    if (boxClass === was) useEditor.setState({ boxClass: name });
  }
  await call('changeSettings', { classes: drafts });
  showDialog(null);
}

export function ClassesForm(): ReactNode {
  const { classes, task } = useSettings();
  const [drafts, setDrafts] = useState<Draft[]>(classes.map((style) => ({ ...style, was: style.name })));
  const change = (index: number, changes: Partial<Draft>): void =>
    setDrafts(
      drafts.map((draft, at) =>
        at === index ? { ...draft, ...changes } : { ...draft, key: draft.key === changes.key ? '' : draft.key },
      ),
    );
  const isTaken = ({ name }: Draft, index: number): boolean =>
    drafts.some((other, at) => at !== index && [other.name.trim(), other.was].includes(name.trim()));
  const fresh = {
    name: '',
    colour: CLASS_COLOURS[drafts.length % CLASS_COLOURS.length],
    key: KEYS.find((key) => drafts.every((draft) => draft.key !== key)) ?? '',
  };
  return (
    <Form
      submitLabel={t('settings.apply')}
      isValid={drafts.every((draft, index) => classStyleSchema.safeParse(draft).success && !isTaken(draft, index))}
      onSubmit={() => inBackground(store(drafts.map((draft) => ({ ...draft, name: draft.name.trim() }))))}
      other={
        <Button
          variant="default"
          mr="auto"
          leftSection={<IconPlus size={16} />}
          onClick={() => setDrafts([...drafts, fresh])}
        >
          {t('classes.add')}
        </Button>
      }
    >
      <Text size="sm" c="dimmed">
        {t('classes.about')}
      </Text>
      {drafts.map((draft, index) => (
        <Group key={index} gap={6} wrap="nowrap" align="flex-start">
          <TextInput
            size="xs"
            flex={1}
            aria-label={t('classes.name')}
            disabled={isTaskClass(task, draft.was ?? '')}
            value={draft.name}
            error={isTaken(draft, index) && t('classes.taken')}
            onChange={({ target }) => change(index, { name: target.value })}
          />
          <ColorInput
            size="xs"
            w={110}
            aria-label={t('classes.colour')}
            withEyeDropper={false}
            swatches={CLASS_COLOURS}
            value={draft.colour}
            onChange={(colour) => change(index, { colour })}
          />
          <NativeSelect
            size="xs"
            aria-label={t('classes.key')}
            data={['', ...KEYS]}
            value={draft.key}
            onChange={({ target }) => change(index, { key: target.value })}
          />
          <ActionIcon
            size={30}
            variant="default"
            aria-label={t('classes.moveUp')}
            disabled={index === 0}
            onClick={() => setDrafts(drafts.toSpliced(index - 1, 2, draft, drafts[index - 1]))}
          >
            <IconArrowUp size={14} />
          </ActionIcon>
        </Group>
      ))}
    </Form>
  );
}

export function RelabelForm(): ReactNode {
  const { classes } = useSettings();
  function choose(style: ClassStyle | undefined): void {
    if (!style) return;
    chooseClass(style.name);
    showDialog(null);
  }
  return (
    <Stack gap={4} onKeyDown={(event) => choose(classes.find(({ key }) => key === event.key))}>
      {classes.map((style, index) => (
        <Button
          key={classTitle(style.name)}

          data-autofocus={index === 0 || undefined}
          variant="default"
          justify="flex-start"
          leftSection={<ColorSwatch size={14} color={style.colour} />}
          rightSection={style.key && <Kbd size="xs">{style.key}</Kbd>}
          onClick={() => choose(style)}
        >
          {style.name}
        </Button>
      ))}
    </Stack>
  );
}
