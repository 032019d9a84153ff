import type { Progress } from '../../../core/project';

/** Follows an import of labels or an export, and may stop it. */
export interface Watcher {
  onProgress(progress: Progress): void;
  stop?: AbortSignal;
}
