import type { AppEvent } from '#core/api/calls';
import { Problem } from '#core/problem';
import type { Settings } from '#core/project';
import { BY_CODE, namePattern } from '#core/sheets/name-pattern';
import { t } from '#core/translate';
import { fileByPattern } from '../engine/use-cases/plants';
import { changeScaleForNew, changeSettings } from '../engine/use-cases/settings';
import { OpenProject } from './in-project';
import { say } from './terminal';

export interface ProjectOptions {
  task?: Settings['task'];
  discCm?: number;
  cmPerPx?: number;
  namePattern?: string;
}

/** The project in that folder, made if need be, with the settings that the command line gave.
A scale is for the photos that come with it or, with none, for the project. */
export function openForImport(
  folder: string,
  { task, discCm, cmPerPx, namePattern: pattern }: ProjectOptions,
  bringsPhotos: boolean,
  onEvent?: (event: AppEvent) => void,
): OpenProject {
  // A pattern that makes no sense is refused before anything is made.
  if (pattern && pattern !== BY_CODE) namePattern(pattern);
  const opened = new OpenProject({ folder, ifMissing: 'create', task }, onEvent);
  const { context } = opened;
  const before = context.project.settings;
  if (task && task !== before.task) throw new Problem('otherTask', { task: before.task });
  if (pattern !== undefined) fileByPattern(context, pattern);
  const change = bringsPhotos ? changeScaleForNew : changeSettings;
  if (cmPerPx !== undefined) change(context, { cmPerPx });
  if (discCm !== undefined) {
    change(context, { discCm });
    changeSettings(context, { discAsked: true });
  }
  if (discCm !== undefined && before.discCm !== null && before.discCm !== discCm)
    say(t(bringsPhotos ? 'cli.discForThese' : 'cli.discChanged', { before: before.discCm, discCm }));

  return opened;
}
