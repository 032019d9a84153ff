import { DEFAULT_MODEL_OPTIONS } from '#core/model/model-options';
import { Problem } from '#core/problem';
import type { Settings } from '#core/project';
import { isTaskClass } from '#core/tasks/definitions';
import type { TaskName } from '#core/tasks/task';
import { relabelClass } from '../store/annotations';
import { changeTask } from '../store/change-task';
import { keepScale, type ScaleSetting } from '../store/photo-scales';
import { photosOutsideRun, relabelPredictions } from '../store/predictions';
import type { Context } from './context';
import { predict } from './predict';

export function changeSettings({ project, emit }: Context, settings: Partial<Settings>): void {
  project.change(settings);
  emit({ kind: 'project', project: project.info });
}

/** Measures the photos again, as the new task's. */
export async function switchTask(context: Context, task: TaskName): Promise<void> {
  const { project, jobs } = context;
  if (task === project.settings.task) return;
  const halted = await jobs.stopAll();
  try {
    changeTask(project, task);
    changeSettings(context, {});
    if (task !== 'custom' && photosOutsideRun(project.db, task).length > 0)
      await predict(context, DEFAULT_MODEL_OPTIONS);
  } finally {
    for (const id of halted) jobs.resume(id);
  }
}

export function renameClass(context: Context, { from, to }: { from: string; to: string }): void {
  const { task, classes, renamedClasses } = context.project.settings;
  if (isTaskClass(task, from) || classes.some(({ name }) => name === to)) throw new Problem('className', { name: to });
  context.db.transaction(() => {
    relabelClass(context.db, from, to);
    relabelPredictions(context.db, from, to);
    const earlier = renamedClasses.map(([first, last]): [string, string] => [first, last === from ? to : last]);
    changeSettings(context, {
      classes: classes.map((style) => (style.name === from ? { ...style, name: to } : style)),
      renamedClasses: [...earlier, [from, to] as [string, string]].filter(([first]) => first !== to),
    });
  });
  context.emit({ kind: 'changed' });
}

/** For the photos that come from now on. Those that there are keep the values that they have. */
export function changeScaleForNew(context: Context, scale: Partial<Pick<Settings, ScaleSetting>>): void {
  const { db, project } = context;
  db.transaction(() => {
    for (const name of ['discCm', 'cmPerPx'] as const) {
      const before = project.settings[name];
      if (before !== null && scale[name] !== undefined && scale[name] !== before) keepScale(db, name, before);
    }
    changeSettings(context, scale);
  });
  context.emit({ kind: 'changed' });
}
