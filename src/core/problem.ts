import type english from '../../resources/translations/en';

export type ProblemCode = keyof typeof english.problems;

/** A problem as it crosses between threads and processes. It becomes words only where it is shown. */
export interface ProblemData {
  code: ProblemCode;
  details: Record<string, string | number>;
}

/** Something wrong that the user can understand and mend. */
export class Problem extends Error implements ProblemData {
  constructor(
    readonly code: ProblemCode,
    readonly details: ProblemData['details'] = {},
  ) {
    super(`${code} ${JSON.stringify(details)}`);
  }
}

const SYSTEM_CODES: Partial<Record<string, ProblemCode>> = {
  ENOENT: 'missing',
  ENOTDIR: 'missing',
  EISDIR: 'isFolder',
  EACCES: 'forbidden',
  EPERM: 'forbidden',
  EROFS: 'forbidden',
  EBUSY: 'inUse',
  ELOOP: 'linkLoop',
  ENAMETOOLONG: 'nameTooLong',
  ENOMEM: 'outOfMemory',
  ERR_MEMORY: 'outOfMemory',
  SQLITE_NOMEM: 'outOfMemory',
  EIO: 'diskFailed',
  EFBIG: 'diskFull',
  ENOSPC: 'diskFull',
  SQLITE_FULL: 'diskFull',
  EDQUOT: 'diskFull',
  SQLITE_READONLY: 'projectReadOnly',
  SQLITE_CANTOPEN: 'projectReadOnly',
  SQLITE_IOERR: 'diskFailed',
  SQLITE_BUSY: 'projectBusy',
  SQLITE_NOTADB: 'projectDamaged',
  SQLITE_CORRUPT: 'projectDamaged',
};

/** These would befall every other file too, so work on many files stops at the first. */
export const DISK_PROBLEMS: ProblemCode[] = ['diskFull', 'diskFailed'];

export function problemOf(error: unknown): ProblemData {
  if (error instanceof Problem) return { code: error.code, details: error.details };
  if (error instanceof RangeError && /allocation failed/.test(error.message))
    return { code: 'outOfMemory', details: {} };
  // SQLite's extended codes, such as SQLITE_CORRUPT_INDEX, go by their first part.
  const code =
    error instanceof Error && 'code' in error ? SYSTEM_CODES[String(error.code).split('_', 2).join('_')] : undefined;
  return code
    ? { code, details: {} }
    : { code: 'unexpected', details: { reason: error instanceof Error ? error.message : String(error) } };
}

export type Outcome<T> = { value: T } | { problem: ProblemData };

export async function outcomeOf<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

export function valueOf<T>(outcome: Outcome<T>): T {
  if ('problem' in outcome) throw new Problem(outcome.problem.code, outcome.problem.details);
  return outcome.value;
}
