import type { MergeCounts, Side } from '#core/conflicts';
import type { Database } from '../database';
import { noteConflict } from './conflicts';

export type Row = Record<string, unknown>;

/** One merge under way: two databases of the same format, and what each of their rows is called in ours. */
export class Merger {
  readonly counts: MergeCounts = { photos: 0, reviews: 0, plants: 0, readings: 0, conflicts: 0, missing: [] };
  /** From their id of a photo, a plant or a run to ours. */
  readonly ids = new Map<string, string>();

  constructor(
    readonly ours: Database,
    readonly theirs: Database,
    private readonly source: string,
  ) {}

  conflict(subjectId: string, side: Side): void {
    if (noteConflict(this.ours, subjectId, side, this.source)) this.counts.conflicts++;
  }

  /** Adds one of their rows, unless ours has its key. The columns are our own table's, whatever theirs claims. */
  copy(table: string, row: Row): void {
    const columns = this.columnsOf(table);
    const sql = `INSERT OR IGNORE INTO ${table} (${columns.join()}) VALUES (${columns.map(() => '?').join()})`;
    this.ours.run(sql, ...columns.map((column) => row[column]));
  }

  private readonly columns = new Map<string, string[]>();

  private columnsOf(table: string): string[] {
    const names =
      this.columns.get(table) ??
      this.ours.all<{ name: string }>('SELECT name FROM pragma_table_info(?)', table).map(({ name }) => name);
    this.columns.set(table, names);
    return names;
  }
}
