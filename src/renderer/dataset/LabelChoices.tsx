import { Autocomplete, Badge, Button, Checkbox, Group, Radio, Table, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { IF_LABELLED, likelyTask, type ImportChoices, type LabelPreview } from '#core/dataset/label-import';
import { previewSentences } from '#core/dataset/sentences';
import { knownName } from '#core/formats/shapes';
import { settingsFor } from '#core/project';
import { taskOf } from '#core/tasks/definitions';
import type { TaskName } from '#core/tasks/task';
import { t } from '#core/translate';
import { send } from '../bridge';
import { Form } from '../frame/Form';
import { TaskSelect } from '../frame/TaskSelect';
import { useSession, useSettings } from '../state/session';
import { Problems, Sentences } from '../frame/Outcome';

interface ClassChoice {
  name: string;
  isTaken: boolean;
}

interface ClassTableProps {
  classes: (LabelPreview['classes'][number] & { choice: ClassChoice })[];
  known: string[];
  onChange: (name: string, choice: ClassChoice) => void;
}

function ClassTable({ classes, known, onChange }: ClassTableProps): ReactNode {
  const taken = classes.flatMap(({ choice }) => (choice.isTaken ? choice.name.trim() : []));
  const remarkOn = (name: string): 'merged' | 'new' | undefined =>
    taken.indexOf(name) !== taken.lastIndexOf(name) ? 'merged' : known.includes(name) ? undefined : 'new';
  const body = classes.map(({ name, shapes, photos, choice }) => {
    const remark = choice.isTaken && remarkOn(choice.name.trim());
    return [
      <Checkbox
        radius="sm"
        size="xs"
        label={name}
        checked={choice.isTaken}
        onChange={({ target }) => onChange(name, { ...choice, isTaken: target.checked })}
      />,
      shapes.toLocaleString(),
      photos.toLocaleString(),
      <Autocomplete
        size="xs"
        maxLength={100}
        aria-label={t('dataset.preview.nameOf', { name })}
        data={[...new Set([...known, ...classes.map((each) => each.name)])]}
        filter={({ options }) => options}
        openOnFocus={false}
        value={choice.name}
        disabled={!choice.isTaken}
        error={choice.isTaken && choice.name.trim() === ''}
        onChange={(typed) => onChange(name, { ...choice, name: typed })}
        rightSectionWidth={remark ? 72 : undefined}
        rightSection={
          remark && (
            <Badge size="xs" variant="light" color={remark === 'new' ? 'gray' : undefined}>
              {t(`dataset.preview.${remark}`)}
            </Badge>
          )
        }
      />,
    ];
  });
  const head = (['class', 'labels', 'photos', 'name'] as const).map((key) => t(`dataset.preview.${key}`));
  return (
    <div className="dataset-classes">
      <Table stickyHeader fz="sm" verticalSpacing={4} data={{ head, body }} />
    </div>
  );
}

interface LabelChoicesProps {
  preview: LabelPreview;
  onImport: (task: TaskName, choices: ImportChoices) => Promise<void>;
}

export function LabelChoices({ preview, onImport }: LabelChoicesProps): ReactNode {
  const settings = useSettings();
  const isNewProject = useSession(({ rows }) => !rows?.size) && !settings.discAsked;
  const hasLabels = useSession(({ rows }) =>
    [...(rows?.values() ?? [])].some(({ status }) => status !== 'waiting' && status !== 'predicted'),
  );
  const [chosenTask, setTask] = useState<TaskName>();
  const [chosen, setChosen] = useState(new Map<string, ClassChoice>());
  const [ifLabelled, setIfLabelled] = useState<ImportChoices['ifLabelled']>('keep');

  const task = isNewProject ? (chosenTask ?? likelyTask(preview.classes)) : settings.task;
  const known = (task === settings.task ? settings : settingsFor(task)).classes.map(({ name }) => name);
  const classes = preview.classes.map((each) => ({
    ...each,
    choice: chosen.get(each.name) ?? { name: knownName(each.name, known), isTaken: true },
  }));
  const names = classes.map(({ name, choice }): [string, string | null] => [
    name,
    choice.isTaken ? choice.name.trim() : null,
  ]);
  const measured = Object.keys(taskOf(task).classes);
  const isForeign = measured.length > 0 && names.some(([, name]) => name && !known.includes(name));
  const { photos, problems } = preview;
  const formats = preview.formats.map(([format]) => t(`dataset.formats.${format}`)).join(', ');
  return (
    <Form
      submitLabel={t('dataset.preview.submit')}
      isValid={photos.labelled > 0 && names.every(([, name]) => name !== '')}
      onSubmit={() => onImport(task, { classes: names, ifLabelled })}
      other={
        <>
          <Button variant="subtle" color="gray" onClick={() => send('passOverLabels', 'all')}>
            {t('dataset.preview.cancel')}
          </Button>
          {photos.along > 0 && (
            <Button variant="default" onClick={() => send('passOverLabels', 'labels')}>
              {t('dataset.preview.photosOnly')}
            </Button>
          )}
        </>
      }
    >
      <Text size="sm" fw={600}>
        {photos.labelled > 0
          ? t('dataset.preview.summary', { count: photos.labelled, formats })
          : t('dataset.preview.none')}
      </Text>
      <Problems title={t('dataset.preview.problems', { count: problems.length })} problems={problems} />
      {isNewProject && <TaskSelect value={task} onChange={setTask} />}
      {classes.length > 0 && (
        <>
          <ClassTable
            classes={classes}
            known={known}
            onChange={(name, choice) => setChosen(new Map(chosen).set(name, choice))}
          />
          <Text size="xs" c="dimmed">
            {t('dataset.preview.mergeHint')}{' '}
            {isForeign && t('dataset.preview.otherClasses', { names: measured.join(', ') })}
          </Text>
        </>
      )}
      <Sentences sentences={previewSentences(preview)} />
      {hasLabels && photos.labelled > 0 && (
        <Radio.Group
          label={t('dataset.preview.ifLabelled')}
          value={ifLabelled}
          onChange={(value) => setIfLabelled(value as ImportChoices['ifLabelled'])}
        >
          <Group mt={6}>
            {IF_LABELLED.map((value) => (
              <Radio key={value} size="xs" value={value} label={t(`dataset.preview.${value}`)} />
            ))}
          </Group>
        </Radio.Group>
      )}
    </Form>
  );
}
