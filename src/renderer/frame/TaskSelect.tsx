import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { TASKS, type TaskName } from '#core/tasks/task';
import { t } from '#core/translate';
import { send } from '../bridge';
import { useSession, useSettings } from '../state/session';

/** Takes effect at once: the photos are measured again. A person's labels fix the task. */
export function TaskSelect(props: NativeSelectProps): ReactNode {
  const { task, isSample } = useSettings();
  const hasLabels = useSession(({ rows }) =>
    [...(rows?.values() ?? [])].some(({ status }) => status === 'edited' || status === 'accepted'),
  );
  return (
    <NativeSelect
      label={t('tasks.label')}
      description={t(`tasks.${task}.about`)}
      inputWrapperOrder={['label', 'input', 'description']}
      data={TASKS.map((value) => ({ value, label: t(`tasks.${value}.name`) }))}
      value={task}
      disabled={hasLabels || isSample}
      onChange={({ target }) => send('changeTask', target.value as TaskName)}
      {...props}
    />
  );
}
