import type { Handlers } from '../../../core/api';
import type { ExportOrder, ExportResult } from '../../../core/dataset/export-order';
import { Problem } from '../../../core/problem';
import type { Watcher } from '../dataset/watcher';
import type { Desk } from './desk';

export interface DatasetService extends Handlers<'datasetSummary' | 'updateSplit' | 'stopDatasetWork'> {
  exportTo(order: { order: ExportOrder; folder: string }): Promise<ExportResult>;
}

type Work = 'labels' | 'export' | 'check';

const NEWS_MS = 200;
const running = new WeakMap<Desk, Partial<Record<Work, AbortController>>>();

/** Runs long work that the window follows and may stop. Closing the project stops it, and waits for it. */
export async function followed<T>(desk: Desk, work: Work, run: (watcher: Watcher) => Promise<T>): Promise<T> {
  const stops = running.get(desk) ?? {};
  if (stops[work]) throw new Problem('datasetBusy');
  const { beforeClose } = desk.current();
  const stop = (stops[work] = new AbortController());
  running.set(desk, stops);
  let toldAt = -Infinity;
  const result = run({
    stop: stop.signal,
    onProgress(progress) {
      if (performance.now() - toldAt < NEWS_MS) return;
      toldAt = performance.now();
      desk.emit({ kind: 'datasetProgress', work, progress });
    },
  });
  const ended = Promise.allSettled([result]).then(() => undefined);
  beforeClose.push(() => (stop.abort(), ended));
  return result.finally(() => delete stops[work]);
}

export function datasetService(desk: Desk): DatasetService {
  return {
    datasetSummary: async () => (await import('../dataset/summarise')).summarise(desk.current().project),
    async updateSplit(changes) {
      const { splitPhotos } = await import('../dataset/split-photos');
      await splitPhotos(desk.current().project, changes);
    },
    async exportTo({ order, folder }) {
      const { exportDataset } = await import('../dataset/export-dataset');
      return followed(desk, 'export', (watcher) => exportDataset(desk.current().project, order, folder, watcher));
    },
    stopDatasetWork: (work) => running.get(desk)?.[work]?.abort(),
  };
}
