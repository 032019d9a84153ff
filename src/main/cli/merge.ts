import { t } from '#core/translate';
import { conflictsOf, mergeFrom } from '../engine/use-cases/merge';
import { inProject } from './in-project';
import { say, sayProblem, showProgress } from './terminal';

export const merge = (folder: string, others: string[]): Promise<void> =>
  inProject(folder, async (context) => {
    for (const other of others) {
      context.stop.throwIfAborted();
      const { missing, ...counts } = await mergeFrom(context, other, showProgress);
      for (const file of missing) sayProblem({ file, problem: { code: 'storedMissing', details: {} } });
      say(`${other}: ${t('merge.done', counts)}`);
    }
    const conflicts = conflictsOf(context);
    for (const conflict of conflicts) say(t('merge.line', { ...conflict }));
    if (conflicts.length > 0) say(t('merge.inWindow'));
  });
