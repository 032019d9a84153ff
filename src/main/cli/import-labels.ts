import type { ImportChoices } from '../../core/dataset/label-import';
import { importSentences, previewSentences } from '../../core/dataset/sentences';
import { Problem } from '../../core/problem';
import { taskOf } from '../../core/tasks';
import { t } from '../../core/translate';
import { previewOf, type LabelSet } from '../engine/labels/read-label-set';
import { planClasses, storeLabels } from '../engine/labels/store-labels';
import type { Project } from '../engine/store/project';
import { say, sayProblem, showProgress } from './terminal';

export interface LabelOptions {
  class?: ImportChoices['classes'];
  ifLabelled?: ImportChoices['ifLabelled'];
}

const choicesOf = (options: LabelOptions): ImportChoices => ({
  classes: options.class ?? [],
  ifLabelled: options.ifLabelled ?? 'keep',
});

/** Before any photo is copied: a mistyped `--class` would otherwise put the labels in under the wrong name. */
export function checkLabels(project: Project, set: LabelSet, options: LabelOptions): void {
  const unknown = options.class?.find(([name]) => !set.classNames.includes(name));
  if (unknown) throw new Problem('classUnknown', { name: unknown[0], names: set.classNames.join(', ') });
  planClasses(project, set, choicesOf(options));
}

export async function importLabels(
  project: Project,
  set: LabelSet,
  options: LabelOptions,
  since: string,
): Promise<void> {
  set.problems.forEach(sayProblem);
  if (set.labelled.length === 0) return;
  const preview = previewOf(set);
  const formats = preview.formats.map(([format]) => t(`dataset.formats.${format}`)).join(', ');
  const classes = preview.classes.map(({ name, shapes }) => `${name} ${shapes}`).join(', ');
  say(t('dataset.cli.found', { count: preview.photos.labelled, formats, classes: classes || '0' }));
  previewSentences(preview).forEach(say);
  const { names } = planClasses(project, set, choicesOf(options));
  const result = await storeLabels(project, set, choicesOf(options), since, { onProgress: showProgress });
  // Keeping a person's labels is no failure where it was asked for.
  result.problems.filter(({ problem }) => problem.code !== 'labelsKept' || !options.ifLabelled).forEach(sayProblem);
  importSentences(result).forEach(say);
  if (result.photos.kept > 0 && !options.ifLabelled) say(t('dataset.cli.kept'));
  const { task } = project.settings;
  const measured = Object.keys(taskOf(task).classes);
  if (
    result.newClasses.length > 0 &&
    measured.length > 0 &&
    !measured.some((name) => [...names.values()].includes(name))
  )
    say(t('dataset.cli.otherClasses', { task, names: measured.join(', ') }));
}
