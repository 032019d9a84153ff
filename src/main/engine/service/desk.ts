import type { AppEvent } from '../../../core/api';
import type { TaskName } from '../../../core/tasks/task';
import type { JobQueue } from '../jobs/job-queue';
import type { FoundFile } from '../photos/find-files';
import type { Project } from '../store/project';

export interface OpenProject {
  project: Project;
  jobs: JobQueue;
  /** Waiting for the person to see their preview. */
  sheets: FoundFile[];
  /** Awaited before the store closes. */
  beforeClose: (() => unknown)[];
}

/** What each part of the service works at. */
export interface Desk {
  /** Throws if no project is open. */
  current: () => OpenProject;
  open: (order: { folder: string; ifMissing: 'fail' | 'create' | 'sample'; task?: TaskName }) => Promise<void>;
  close: (options?: { backsUp: boolean }) => Promise<void>;
  emit: (event: AppEvent) => void;
  /** Tells the window of the jobs, and of this photo, with the next news. */
  noteChange: (photoId?: string) => void;
}
