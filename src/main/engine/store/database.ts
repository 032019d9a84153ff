import Sqlite from 'better-sqlite3';
import { Problem } from '#core/problem';
import photosAndPredictions from './migrations/001-photos-and-predictions';
import review from './migrations/002-review';
import measurements from './migrations/003-measurements';
import splits from './migrations/004-splits';
import models from './migrations/005-models';
import conflicts from './migrations/006-conflicts';
import storedTrees from './migrations/007-stored-trees';
import marksAndLanes from './migrations/008-marks-and-lanes';

type Migration = string | ((db: Database) => void);

/** A project's format version is the number of these that it has been through. Released ones never change. */
export const MIGRATIONS: Migration[] = [
  photosAndPredictions,
  review,
  measurements,
  splits,
  models,
  conflicts,
  storedTrees,
  marksAndLanes,
];

export const now = (): string => new Date().toISOString();

/** A project's SQLite file, brought up to this version's format. */
export class Database {
  private readonly sqlite: Sqlite.Database;
  private memory = { state: '', values: new Map<string, unknown>() };
  /** By query, or by table. */
  private readonly columns = new Map<string, string[]>();
  private readonly statements = new Map<string, Sqlite.Statement>();
  /** What waits for the transaction under way, if one is. */
  private untilCommit: (() => void)[] | undefined;

  /** `beforeUpgrade` is called if the file has an older format. If it throws, the file stays as it is. */
  constructor(path: string, migrations = MIGRATIONS, beforeUpgrade?: () => void) {
    this.sqlite = new Sqlite(path, { timeout: 15_000 });
    try {
      this.migrate(migrations, beforeUpgrade);
    } catch (error) {
      this.sqlite.close();
      throw error;
    }
  }

  private migrate(migrations: readonly Migration[], beforeUpgrade?: () => void): void {
    const version = (): number => this.sqlite.pragma('user_version', { simple: true }) as number;
    if (version() > migrations.length)
      throw new Problem('projectTooNew', { found: version(), known: migrations.length });
    this.sqlite.pragma('journal_mode = WAL');
    // An acknowledged edit must outlive a power cut, not only a crash.
    this.sqlite.pragma('synchronous = FULL');
    // On macOS, a plain fsync leaves it in the drive's own cache.
    this.sqlite.pragma('fullfsync = ON');
    this.sqlite.pragma('foreign_keys = ON');
    // 64 MB: rows are found by random ids, all over a large file.
    this.sqlite.pragma('cache_size = -64000');
    if (version() === migrations.length) return;
    if (version() > 0) beforeUpgrade?.();
    this.transaction(() => {
      for (const migration of migrations.slice(version()))
        if (typeof migration === 'string') this.exec(migration);
        else migration(this);
      this.sqlite.pragma(`user_version = ${migrations.length}`);
    });
  }

  /** Several statements, with no values. */
  exec(sql: string): void {
    this.sqlite.exec(sql);
  }

  private prepared(sql: string): Sqlite.Statement {
    const statement = this.statements.get(sql) ?? this.sqlite.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  /** Rows are put together here, which is twice as fast as in the native module. */
  all<Row>(sql: string, ...values: unknown[]): Row[] {
    const statement = this.prepared(sql).raw();
    const rows = statement.all(...values) as unknown[][];
    if (rows.length === 0) return [];
    const names = this.columns.get(sql) ?? statement.columns().map(({ name }) => name);
    this.columns.set(sql, names);
    return rows.map((cells) => {
      const row: Record<string, unknown> = {};
      for (let index = 0; index < names.length; index++) row[names[index]] = cells[index];
      return row as Row;
    });
  }

  one<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.all<Row>(sql, ...values).at(0);
  }

  run(sql: string, ...values: unknown[]): void {
    this.prepared(sql).run(...values);
  }

  /** Takes the write lock at once, so that the window and the command line can share a project. */
  transaction<T>(work: () => T): T {
    const [outer, own] = [this.untilCommit, [] as (() => void)[]];
    this.untilCommit = own;
    let result: T;
    try {
      result = this.sqlite.transaction(work).immediate();
    } finally {
      this.untilCommit = outer;
    }
    for (const waiting of own) this.onCommit(waiting);
    return result;
  }

  /** Runs once what has been written so far is committed, and never if that is rolled back. */
  onCommit(then: () => void): void {
    if (this.untilCommit) this.untilCommit.push(then);
    else then();
  }

  /** Lets this connection's SQL call a function. */
  define(name: string, run: (...values: never[]) => unknown): void {
    this.sqlite.function(name, { varargs: true }, run as (...values: unknown[]) => unknown);
  }

  columnsOf(table: string): string[] {
    const names =
      this.columns.get(table) ??
      this.all<{ name: string }>('SELECT name FROM pragma_table_info(?)', table).map(({ name }) => name);
    this.columns.set(table, names);
    return names;
  }

  /** What `work` gave last time, if no program has changed the database since. */
  remembered<T>(name: string, work: () => T): T {
    const state = (): string =>
      JSON.stringify(this.all('SELECT total_changes(), data_version AS outside FROM pragma_data_version'));
    const before = state();
    if (before !== this.memory.state) this.memory = { state: before, values: new Map() };
    if (!this.memory.values.has(name)) this.memory.values.set(name, work());
    return this.memory.values.get(name) as T;
  }

  /** Changes whenever another program has changed the database. */
  get outsideVersion(): unknown {
    return this.sqlite.pragma('data_version', { simple: true });
  }

  get isOpen(): boolean {
    return this.sqlite.open;
  }

  close(): void {
    this.sqlite.close();
  }
}
