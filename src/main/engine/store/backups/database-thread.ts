// Reading all of a large database takes seconds, and edits must not wait for that.
import { parentPort, workerData } from 'node:worker_threads';
import { outcomeOf } from '#core/problem';
import { backUp } from './backups';
import { checkDatabases } from './check-databases';

const TASKS = { backUp: (folder: string) => backUp(folder, 'routine'), check: checkDatabases };
export type DatabaseTasks = typeof TASKS;

const { task, folder } = workerData as { task: keyof DatabaseTasks; folder: string };
parentPort?.postMessage(await outcomeOf<unknown>(() => TASKS[task](folder)));
