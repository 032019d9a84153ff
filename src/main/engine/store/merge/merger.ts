import type { MergeCounts, Side } from '#core/conflicts';
import { now, type Database } from '../database';
import { dropOlderConflicts, noteConflict } from './conflicts';

export type Row = Record<string, unknown>;

/** One merge under way: two databases of the same format, and what each of their rows is called in ours. */
export class Merger {
  readonly counts: MergeCounts = { photos: 0, reviews: 0, plants: 0, readings: 0, conflicts: 0, missing: [] };
  /** From their id of a photo, a plant or a run to ours. */
  readonly ids = new Map<string, string>();
  /** Their plants that are held back, with their photos, until a person says whether they are ours. */
  readonly held = new Set<string>();

  constructor(
    readonly ours: Database,
    readonly theirs: Database,
    /** Their folder. */
    private readonly source: string,
  ) {}

  /** Takes note of their side of something, which is a conflict if ours differs. */
  compare(subjectId: string, side: Side, differs: boolean): void {
    dropOlderConflicts(this.ours, subjectId, side, this.source);
    if (differs && noteConflict(this.ours, subjectId, side, this.source)) this.counts.conflicts++;
  }

  /** A side that we have taken is no conflict later, when ours has moved on and theirs has not. */
  took(subjectId: string, side: Side): void {
    noteConflict(this.ours, subjectId, side, this.source, now());
  }

  /** Adds one of their rows, unless ours has its key. The columns are our own table's, whatever theirs claims. */
  copy(table: string, row: Row): void {
    const columns = this.ours.columnsOf(table);
    const sql = `INSERT OR IGNORE INTO ${table} (${columns.join()}) VALUES (${columns.map(() => '?').join()})`;
    this.ours.run(sql, ...columns.map((column) => row[column]));
  }
}
