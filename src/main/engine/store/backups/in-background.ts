import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { valueOf, type Outcome } from '#core/problem';
import { builtProgram } from '../../files/installation';
import type { DatabaseTasks } from './database-thread';

/** Runs one of database-thread.ts's tasks on a project. */
export async function inDatabaseThread<Task extends keyof DatabaseTasks>(
  task: Task,
  folder: string,
): Promise<Awaited<ReturnType<DatabaseTasks[Task]>>> {
  const thread = new Worker(builtProgram('database-thread'), { workerData: { task, folder } });
  const [outcome] = (await once(thread, 'message')) as [Outcome<Awaited<ReturnType<DatabaseTasks[Task]>>>];
  return valueOf(outcome);
}
