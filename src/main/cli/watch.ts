import { once } from 'node:events';
import { resolve } from 'node:path';
import type { ModelOptions } from '#core/model/model-options';
import { nameOfReason, priorityOf } from '#core/review/priority';
import { taskOf } from '#core/tasks/definitions';
import { traitName } from '#core/traits/trait-title';
import { t } from '#core/translate';
import { watchCamera } from '../engine/use-cases/watch';
import { openForImport, type ProjectOptions } from './open-for-import';
import { say, sayProblem } from './terminal';

/** Says of each new photo its plant, its first trait and any doubt, until Ctrl+C. */
export async function watch(
  projectFolder: string,
  folder: string,
  options: ProjectOptions & ModelOptions,
): Promise<void> {
  const opened = openForImport(projectFolder, options, true, (event) => {
    if (event.kind === 'problem') sayProblem({ file: folder, problem: event.problem });
    if (event.kind !== 'arrived') return;
    const { row } = event;
    const { headline, reasons } = priorityOf(row, [row], opened.context.project.settings);
    const value = headline === null ? [] : [`${traitName(taskOf(row.task).traits[0])} ${Number(headline.toFixed(1))}`];
    say(`${row.name}: ${[row.plantName, ...value, ...reasons.map(nameOfReason)].join(' · ')}`);
  });
  const { stop } = opened.context;
  const { model, skeleton, minScore, device } = options;
  await watchCamera(opened.context, resolve(folder), { model, skeleton, minScore, device }, stop);
  say(t('cli.watching', { folder }));
  await once(stop, 'abort');
  await opened.close();
}
