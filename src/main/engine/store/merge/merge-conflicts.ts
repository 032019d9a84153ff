import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Side } from '#core/conflicts';
import { noteConflict, ourSide, storedConflicts } from './conflicts';
import type { Merger } from './merger';

/** What a third project told theirs, and no one has settled yet, is ours to settle too. `folder` is our own. */
export function mergeOpenConflicts({ ours, theirs, ids, counts }: Merger, folder: string): void {
  for (const { subjectId, source, theirs: side } of storedConflicts(theirs)) {
    const id = ids.get(subjectId);
    // A namesake's plant and photos are still held back there.
    if (!id || side.kind === 'namesake' || source === resolve(folder)) continue;
    const carried: Side = side.kind === 'plants' ? { kind: 'plants', names: side.names } : side;
    const isNews = !isDeepStrictEqual(ourSide(ours, id, carried), carried);
    if (isNews && noteConflict(ours, id, carried, source)) counts.conflicts++;
  }
}
