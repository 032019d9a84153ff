import type { Path } from '../geometry/path';
import type { Point } from '../geometry/point';
import type { LeftOut } from './left-out';

export const REPORT_KINDS = ['photos', 'accuracy', 'varieties', 'detection', 'observations'] as const;
export type ReportKind = (typeof REPORT_KINDS)[number];

export type Cell = string | number | null;

/** A table whose columns have a name for scripts and a heading for people. */
export interface Table {
  title: string;
  columns: { name: string; heading: string }[];
  rows: Cell[][];
  /** It has one row for each trait. */
  isSummary?: boolean;
}

export type Chart =
  | {
      kind: 'agreement';
      title: string;
      points: { label: string; ruler: number; photo: number; other?: number }[];
      lines: number[];
    }
  | { kind: 'means'; title: string; points: { label: string; mean: number; se: number; letters: string }[] }
  | { kind: 'scatter'; title: string; x: string; y: string; points: { label: string; x: number; y: number }[] }
  | { kind: 'curves'; title: string; x: string; y: string; lines: { label: string; colour: string; points: Point[] }[] }
  | { kind: 'skeletons'; title: string; tallestCm: number; plants: { name: string; stems: Path[] }[] };

/** More varieties than this are not drawn on a page: the table has them all. */
export const MOST_DRAWN = 40;
/** Varieties on one page of the window's gallery. */
export const GALLERY_PAGE = 24;

/** A report in every form that it can leave in. CSV takes the first table, and xlsx a sheet for each. */
export interface ReportDocument {
  title: string;
  notes: string[];
  json: object;
  tables: Table[];
  charts: Chart[];
  leftOut?: LeftOut[];
}

/** A trial's report on the `shown` traits alone, of all the `traits` that it could show. */
export interface TraitReport extends Omit<ReportDocument, 'json'> {
  traits: string[];
  shown: string[];
}

export function cellText(cell: Cell): string {
  if (typeof cell !== 'number' || Number.isInteger(cell)) return String(cell ?? '');
  // A correlation of 0.9996 is not 1.
  if (cell > 0.99 && cell < 1) return cell.toFixed(4);
  return Math.abs(cell) < 1 ? String(Number(cell.toPrecision(3))) : cell.toFixed(2);
}
