import { OPERATIONS, type Operation } from '../../core/dataset/augment';
import { exportSentences } from '../../core/dataset/sentences';
import type { SplitPlan } from '../../core/dataset/split';
import type { FormatName } from '../../core/formats/label-file';
import { t } from '../../core/translate';
import { exportDataset } from '../engine/dataset/export-dataset';
import { Project } from '../engine/store/project';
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
  const order = { format, split: plan, copies: augment, operations, unreviewed };
  const project = Project.open(folder);
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort());
  const watcher = { onProgress: showProgress, stop: stop.signal };
  const result = await exportDataset(project, order, options.out, watcher).finally(() => project.db.close());
  result.problems.forEach(sayProblem);
  exportSentences(result).forEach(say);
}
