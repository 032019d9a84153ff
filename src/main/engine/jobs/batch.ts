import pMap from 'p-map';
import type { Progress } from '#core/project';
import type { Workers } from './workers';

/** The first photos pay for starting the workers, so they say little about the rate. */
const WARM_UP_ITEMS = 3;

/** Works through items, with the next always waiting for each worker. Once stopped, it finishes those begun and no more. */
export async function runBatch<Item>(
  items: readonly Item[],
  workers: Workers,
  work: (item: Item, index: number) => Promise<void>,
  onProgress: (progress: Progress) => void,
  stop?: AbortSignal,
): Promise<void> {
  let done = 0;
  let warmAt = 0;
  // Ending a worker in the middle of a network's run would abort the whole process, so an error waits for those begun too.
  const errors: unknown[] = [];
  await pMap(
    items,
    async (item, index) => {
      if (stop?.aborted || errors.length > 0) return;
      await work(item, index).catch((error: unknown) => errors.push(error));
      if (++done === WARM_UP_ITEMS) warmAt = performance.now();
      const msEach =
        done > WARM_UP_ITEMS + workers.count ? (performance.now() - warmAt) / (done - WARM_UP_ITEMS) : null;
      onProgress({
        done,
        total: items.length,
        secondsLeft: msEach && Math.ceil((msEach * (items.length - done)) / 1000),
      });
    },
    { concurrency: 2 * workers.count },
  );
  if (errors.length > 0) throw errors[0];
}
