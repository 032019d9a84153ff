import type { ReactNode } from 'react';
import { TASKS, type TaskName } from '#core/tasks/task';
import { t } from '#core/translate';
import { send } from '../bridge';
import { useSession, useSettings } from '../state/session';
import { Select, type SelectProps } from './controls';

/** Takes effect at once: the photos are measured again. A person's labels fix the task. */
export function TaskSelect(props: Partial<SelectProps<TaskName>>): ReactNode {
  const settings = useSettings();
  const task = props.value ?? settings.task;
  const hasLabels = useSession(({ rows }) =>
    [...(rows?.values() ?? [])].some(({ status }) => status === 'edited' || status === 'accepted'),
  );
  return (
    <Select
      size="sm"
      label={t('tasks.label')}
      description={t(`tasks.${task}.about`)}
      options={TASKS}
      nameOf={(name) => t(`tasks.${name}.name`)}
      value={task}
      disabled={hasLabels || settings.isSample}
      onChange={(name) => send('changeTask', name)}
      {...props}
    />
  );
}
