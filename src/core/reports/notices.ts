import type { Settings } from '../project';
import { taskOf } from '../tasks/definitions';
import type { Task } from '../tasks/task';
import { t } from '../translate';

/** The classes of a task's shipped model that are not to be trusted, in words. */
export const cautionsOf = (task: Task): string[] =>
  (task.unreliable ?? []).map((name) => t('tasks.unreliable', { name }));

/** What a reader of any of the project's reports must know. */
export const noticesOf = ({ isSample, task }: Pick<Settings, 'isSample' | 'task'>): string[] => [
  ...(isSample ? [t('sample.notice')] : []),
  ...cautionsOf(taskOf(task)),
];
