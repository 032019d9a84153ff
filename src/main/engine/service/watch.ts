import type { Handlers } from '../../../core/api';
import { problemOf } from '../../../core/problem';
import { DEFAULT_MODEL_OPTIONS } from '../inference/prepare-model';
import { planImport } from '../jobs/plan-job';
import type { FoundFiles } from '../photos/find-files';
import { photoFrom, photoRow } from '../store/photos';
import type { Desk } from './desk';

export interface WatchService extends Handlers<'stopWatching'> {
  startWatching(order: { folder: string }): Promise<void>;
}

export function watchService({ current, emit }: Desk): WatchService {
  let end: (() => Promise<void>) | undefined;
  async function stopWatching(): Promise<void> {
    const ending = end?.();
    end = undefined;
    emit({ kind: 'watching', folder: null });
    await ending;
  }
  return {
    stopWatching,
    async startWatching({ folder }) {
      const { project, jobs, beforeClose } = current();
      async function take(found: FoundFiles): Promise<void> {
        if (!project.db.isOpen) return;
        const { state } = await jobs.add(planImport(project, found, DEFAULT_MODEL_OPTIONS));
        const id = state === 'finished' && photoFrom(project.db, found.photos.at(-1)?.path ?? '');
        if (id) emit({ kind: 'arrived', row: photoRow(project.db, id) });
      }
      await stopWatching();
      const { watchFolder } = await import('../jobs/watch-folder');
      end = await watchFolder(project, folder, take, (error) => emit({ kind: 'problem', problem: problemOf(error) }));
      beforeClose.push(stopWatching);
      emit({ kind: 'watching', folder });
    },
  };
}
