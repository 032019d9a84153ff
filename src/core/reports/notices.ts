import type { Settings } from '../project';
import { taskOf } from '../tasks';
import { t } from '../translate';

/** What a reader of any of the project's reports must know. */
export const noticesOf = ({ isSample, task }: Pick<Settings, 'isSample' | 'task'>): string[] => [
  ...(isSample ? [t('sample.notice')] : []),
  ...(taskOf(task).unvalidated ?? []).map((name) => t('tasks.unvalidated', { name })),
];
