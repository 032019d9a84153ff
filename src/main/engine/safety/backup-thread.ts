// A large project takes seconds to copy, and edits must not wait for that.
import { parentPort, workerData } from 'node:worker_threads';
import { outcomeOf } from '../../../core/problem';
import { backUp } from './backups';

parentPort?.postMessage(await outcomeOf(() => backUp(workerData as string, 'routine')));
