import { randomUUID } from 'node:crypto';
import type { ModelOptions } from '#core/model/model-options';
import type { ProblemData } from '#core/problem';
import type { FileProblem, JobKind } from '#core/project';
import type { TaskName } from '#core/tasks/task';
import { now, type Database } from './database';

export interface Job {
  id: string;
  kind: JobKind;
  /** Null imports photos without measuring them. */
  options: ModelOptions | null;
  /** Of its photos. Null is the project's, which may still change. */
  task: TaskName | null;
}

export interface JobItem {
  position: number;
  name: string;
  subject: string;
}

export type ItemState = 'waiting' | 'done' | 'duplicate' | 'failed';

export function createJob(
  db: Database,
  { kind, options = null, task = null }: Pick<Job, 'kind'> & Partial<Job>,
  items: Omit<JobItem, 'position'>[],
  problems: FileProblem[] = [],
): Job {
  const id = randomUUID();
  const insert = 'INSERT INTO job_items VALUES (?, ?, ?, ?, ?, ?)';
  db.transaction(() => {
    db.run('INSERT INTO jobs VALUES (?, ?, ?, ?, NULL, ?)', id, kind, JSON.stringify(options), now(), task);
    items.forEach(({ name, subject }, position) => db.run(insert, id, position, name, subject, 'waiting', null));
    problems.forEach(({ file, problem }, index) =>
      db.run(insert, id, items.length + index, file, file, 'failed', JSON.stringify(problem)),
    );
  });
  return { id, kind, options, task };
}

/** A file that could not be imported is forgotten once it has been, and a photo that could not be measured likewise. */
const STILL_FAILED = `state = 'failed' AND NOT EXISTS (SELECT 1 FROM photos WHERE run_id IS NOT NULL AND photos.id = subject)
  AND NOT EXISTS (SELECT 1 FROM photos WHERE source_path = subject AND imported_at > jobs.created_at)`;

/** Those that were stopped, cut short or left with files that failed, and not dismissed. */
export function unfinishedJobs(db: Database): Job[] {
  return db
    .all<Omit<Job, 'options'> & { options: string }>(
      `SELECT id, kind, options, task FROM jobs WHERE deleted_at IS NULL
        AND EXISTS (SELECT 1 FROM job_items WHERE job_id = jobs.id AND (state = 'waiting' OR ${STILL_FAILED})) ORDER BY rowid`,
    )
    .map((job) => ({ ...job, options: JSON.parse(job.options) as Job['options'] }));
}

export function waitingItems(db: Database, jobId: string): JobItem[] {
  return db.all(
    "SELECT position, name, subject FROM job_items WHERE job_id = ? AND state = 'waiting' ORDER BY position",
    jobId,
  );
}

export function settleItem(
  db: Database,
  jobId: string,
  position: number,
  state: ItemState,
  problem?: ProblemData,
): void {
  db.run(
    'UPDATE job_items SET state = ?, problem = ? WHERE job_id = ? AND position = ?',
    state,
    problem ? JSON.stringify(problem) : null,
    jobId,
    position,
  );
}

export function countItems(db: Database, jobId: string): Record<ItemState, number> {
  const counts = { waiting: 0, done: 0, duplicate: 0, failed: 0 };
  const sql = 'SELECT state, count(*) AS count FROM job_items WHERE job_id = ? GROUP BY state';
  for (const { state, count } of db.all<{ state: ItemState; count: number }>(sql, jobId)) counts[state] = count;
  return counts;
}

const problemIn = ({ name, problem }: { name: string; problem: string }): FileProblem => ({
  file: name,
  problem: JSON.parse(problem) as ProblemData,
});

/** The files that failed, then the duplicates. */
export function jobProblems(db: Database, jobId: string): FileProblem[] {
  return db
    .all<{ name: string; problem: string }>(
      'SELECT name, problem FROM job_items WHERE job_id = ? AND problem IS NOT NULL ORDER BY state DESC, position',
      jobId,
    )
    .map(problemIn);
}

export function dismissJob(db: Database, jobId: string): void {
  db.run('UPDATE jobs SET deleted_at = ? WHERE id = ?', now(), jobId);
}

/** Of all jobs that have not been dismissed, each file once. */
export const failedFiles = (db: Database): FileProblem[] =>
  db
    .all<{ name: string; problem: string }>(
      `SELECT name, problem, max(jobs.rowid) FROM jobs JOIN job_items ON job_id = jobs.id
       WHERE deleted_at IS NULL AND ${STILL_FAILED} GROUP BY subject ORDER BY name`,
    )
    .map(problemIn);

/** Whether a job has every item that failed in an earlier one. */
export const triesAgain = (db: Database, earlierId: string, jobId: string): boolean =>
  !db.one(
    "SELECT subject FROM job_items WHERE job_id = ? AND state = 'failed' EXCEPT SELECT subject FROM job_items WHERE job_id = ?",
    earlierId,
    jobId,
  );
