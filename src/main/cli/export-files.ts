import { OPERATIONS, type Operation } from '#core/dataset/augment';
import { exportSentences } from '#core/dataset/sentences';
import type { SplitPlan } from '#core/dataset/split';
import type { FormatName } from '#core/formats/label-file';
import { t } from '#core/translate';
import { exportDataset } from '../engine/use-cases/dataset/export-dataset';
import { inProject } from './in-project';
import { say, sayProblem, showProgress } from './terminal';

export interface ExportOptions extends Partial<Pick<SplitPlan, 'seed' | 'groupBy'>> {
  format: FormatName;
  out: string;
  /** True with no ratio: the project's own. */
  split?: SplitPlan['ratio'] | true;
  augment: number;
  operations?: Operation[];
  unreviewed?: boolean;
}

export async function exportFiles(folder: string, options: ExportOptions): Promise<void> {
  const { format, split, seed, groupBy, augment, operations = [...OPERATIONS], unreviewed = false } = options;
  if (!split && (seed ?? groupBy) !== undefined) say(t('dataset.cli.undivided'));
  const plan = split ? { ratio: split === true ? undefined : split, seed, groupBy } : null;
  const request = { format, split: plan, copies: augment, operations, unreviewed };
  await inProject(folder, async ({ project, stop }) => {
    const result = await exportDataset(project, request, options.out, { onProgress: showProgress, stop });
    result.problems.forEach(sayProblem);
    exportSentences(result).forEach(say);
  });
}
