// Notes the rows that a piece of work changes, so that anything can be undone by the same few lines.
import { AsyncLocalStorage } from 'node:async_hooks';
import { crc32 } from 'node:zlib';
import { Problem } from '#core/problem';
import { Database } from './database';
import { deriveResultsOf } from './derive-results';

/** Results are derived again. Runs, varieties and plots show only through what refers to them, and so may stay. */
const TABLES = [
  'settings',
  'plants',
  'ruler_readings',
  'photos',
  'specimens',
  'predictions',
  'annotations',
  'conflicts',
  'models',
  'model_photos',
  'splits',
  'split_parts',
];
/** What the engine adds by itself to a row, and which goes with that row. */
const DEPENDANTS: Partial<Record<string, [table: string, column: string][]>> = {
  photos: [
    ['fingerprints', 'photo_id'],
    ['series', 'photo_id'],
    ['near_duplicates', 'photo_id'],
    ['near_duplicates', 'other_id'],
    ['split_parts', 'photo_id'],
  ],
  splits: [['split_parts', 'split_id']],
};
const RESULTS_FOLLOW = ['prediction', 'annotation', 'accepted', 'run_id', 'imported_marks'];

export interface Change {
  table: string;
  rowid: number;
  columns: string[];
  /** Null for a new row. */
  before: unknown[] | null;
  /** A checksum of the values after it. Null for a deleted row. */
  after: number | null;
  /** The photo whose results follow from the row. */
  photoId?: string;
}

const checksumOf = (values: unknown[]): number => crc32(values.join('\0'));

export class ChangeLog {
  private readonly sink = new AsyncLocalStorage<(change: Change) => void>();

  constructor(private readonly db: Database) {
    db.define('is_recording', () => Number(this.sink.getStore() !== undefined));
    db.define('note_change', (table: string, event: string, rowid: number, ...values: unknown[]) =>
      this.note(table, event, rowid, values),
    );
    for (const table of TABLES)
      for (const [event, rows] of Object.entries({ INSERT: ['new'], DELETE: ['old'], UPDATE: ['old', 'new'] })) {
        const values = rows.flatMap((row) => db.columnsOf(table).map((column) => `${row}.${column}`));
        db.exec(`CREATE TEMP TRIGGER ${event}_${table} AFTER ${event} ON ${table} WHEN is_recording()
          BEGIN SELECT note_change('${table}', '${event}', ${rows[0]}.rowid, ${values.join()}); END`);
      }
    // No SQL can run inside a trigger's function.
    this.columns = new Map(TABLES.map((table) => [table, db.columnsOf(table)]));
  }

  private readonly columns: Map<string, string[]>;

  private note(table: string, event: string, rowid: number, values: unknown[]): void {
    const all = this.columns.get(table) ?? [];
    const [first, last] = [values.slice(0, all.length), values.slice(-all.length)];
    const changed = <Item>(row: Item[]): Item[] =>
      event === 'UPDATE' ? row.filter((_, at) => first[at] !== last[at]) : row;
    const [columns, sink] = [changed(all), this.sink.getStore()];
    if (columns.length === 0) return;
    const bearsOnResults = table === 'annotations' || columns.some((column) => RESULTS_FOLLOW.includes(column));
    const change = {
      table,
      rowid,
      columns,
      before: event === 'INSERT' ? null : changed(first),
      after: event === 'DELETE' ? null : checksumOf(changed(last)),
      photoId: bearsOnResults ? (first[all.indexOf(table === 'photos' ? 'id' : 'photo_id')] as string) : undefined,
    };
    this.db.onCommit(() => sink?.(change));
  }

  /** Hands over each committed change that `work` makes, or anything that it sets going. Other work meanwhile is not its own. */
  record<T>(onChange: (change: Change) => void, work: () => T): T {
    return this.sink.run(onChange, work);
  }

  private revertOne({ table, rowid, columns, before, after }: Change): void {
    const { db } = this;
    const row = db.one<Record<string, unknown>>(`SELECT ${columns.join()} FROM ${table} WHERE rowid = ?`, rowid);
    if ((row ? checksumOf(Object.values(row)) : null) !== after) throw new Problem('stepOutdated');
    const marks = columns.map(() => '?').join();
    if (!row)
      return db.run(`INSERT INTO ${table} (rowid, ${columns.join()}) VALUES (?, ${marks})`, rowid, ...(before ?? []));
    if (before) return db.run(`UPDATE ${table} SET (${columns.join()}) = (${marks}) WHERE rowid = ?`, ...before, rowid);
    for (const [other, column] of DEPENDANTS[table] ?? []) db.run(`DELETE FROM ${other} WHERE ${column} = ?`, row.id);
    db.run(`DELETE FROM ${table} WHERE rowid = ?`, rowid);
  }

  /** Takes all of the changes back or, if other work has since been built on any, none. Gives the changes that would redo them. */
  revert(changes: readonly Change[]): Change[] {
    const { db } = this;
    const inverse: Change[] = [];
    const revertAll = (): void => {
      db.exec('PRAGMA defer_foreign_keys = ON');
      for (const change of changes.toReversed()) this.revertOne(change);
      for (const id of new Set(changes.flatMap(({ photoId }) => photoId ?? []))) deriveResultsOf(db, id);
    };
    try {
      this.record(
        (change) => inverse.push(change),
        () => db.transaction(revertAll),
      );
    } catch (error) {
      throw String((error as { code?: string }).code).startsWith('SQLITE_CONSTRAINT')
        ? new Problem('stepOutdated')
        : error;
    }
    return inverse;
  }
}
