import type { ArgumentOf } from '#core/api/calls';
import type { Conflict, MergeCounts } from '#core/conflicts';
import type { Progress } from '#core/project';
import { openConflicts } from '../store/merge/conflicts';
import { mergeProject } from '../store/merge/merge-project';
import { settleConflicts } from '../store/merge/settle-conflicts';
import type { Context } from './context';

export async function mergeFrom(
  { project, emit }: Context,
  other: string,
  onProgress: (progress: Progress) => void,
): Promise<MergeCounts> {
  const counts = await mergeProject(project, other, onProgress);
  emit({ kind: 'changed' });
  return counts;
}

export const conflictsOf = ({ db }: Context): Conflict[] => openConflicts(db);

export function chooseSides({ db, emit }: Context, { ids, keep }: ArgumentOf<'settleConflicts'>): void {
  settleConflicts(db, ids, keep);
  emit({ kind: 'changed' });
}
