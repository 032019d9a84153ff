import { group } from 'd3-array';
import { groupsOf, leastBy, median } from '../numbers';
import { Problem, type Outcome } from '../problem';
import { isMeasuredTrait } from '../traits/trait-names';
import { columnOf, tidy, type Column, type Role } from './columns';
import { MOST_PLANTS, MOST_READINGS } from './limits';
import { decimalSignOf, isMissing, readNumber } from './readings';
import { isReportHeading } from './report-headings';
import { USUAL_HEIGHTS_CM } from './ruler';

export const PLACES = ['site', 'year', 'block', 'plot', 'variety'] as const;

/** A plant of a field plan or a measurement sheet. What the sheet does not say is empty. */
export interface SheetPlant extends Record<(typeof PLACES)[number], string> {
  name: string;
  isCheck: boolean;
  readings: { trait: string; repeat: number; value: number }[];
}

export interface ParsedSheet {
  plants: SheetPlant[];
  /** The headings of columns that were neither understood nor numbers. */
  unread: string[];
  /** The headings read as branches that hold no zero, and so could count the main stem too. */
  mayCountMainStem: string[];
}

export interface SheetPreview {
  name: string;
  columns: { heading: string; meaning: string; examples: string[] }[];
  outcome: Outcome<{ plants: number; readings: number; mayCountMainStem: string[] }>;
}

const HEADING_WITHIN_ROWS = 30;
const SUMMARY_ROW = /^((grand |sub)?totals?|sum|mean|average|合计|总计|小计|平均值?)[:：]?$/i;

interface Row {
  number: number;
  cells: string[];
}

/** The heading row is the one of the first rows that is best understood, so that titles above it do no harm. */
export function headedRows(
  cells: readonly (readonly string[])[],
  chosen: Record<string, string>,
): { headings: string[]; rows: Row[]; understood: number } {
  const all = cells
    .map((row, index) => ({ number: index + 1, cells: row.map(tidy) }))
    .filter((row) => row.cells.some(Boolean));
  if (all.length === 0) return { headings: [], rows: [], understood: 0 };
  const understood = (row: Row): number =>
    row.cells.filter((cell) => cell && columnOf(cell, chosen).role !== 'unknown').length;
  const heading = leastBy(all.slice(0, HEADING_WITHIN_ROWS), (row) => -understood(row));
  return {
    headings: heading.cells,
    rows: all.filter(({ number }) => number > heading.number),
    understood: understood(heading),
  };
}

class Table {
  readonly headings: string[];
  readonly columns: Column[];
  readonly rows: Row[];
  private readonly columnsByRole: Map<Column['role'], number[]>;
  private readonly knownHeadings = new Map<string, Column>();
  private readonly decimalSign: ReturnType<typeof decimalSignOf>;

  constructor(
    cells: readonly (readonly string[])[],
    private readonly chosen: Record<string, string>,
  ) {
    const { headings, rows } = headedRows(cells, chosen);
    // A report's model values must never come back as ruler readings.
    if (headings.some(isReportHeading)) throw new Problem('sheetIsReport');
    this.headings = headings;
    this.columns = this.headings.map((text) => (text ? this.columnOf(text) : { role: 'ignore', trait: '' }));
    // In Field Book's database export, `location` is where the tablet was.
    if (this.has('trait') && this.headings.includes('timestamp'))
      this.columns[this.headings.lastIndexOf('location')] = { role: 'ignore', trait: '' };
    this.columnsByRole = group([...this.columns.keys()], (index) => this.columns[index]?.role);
    if (!(this.has('plant') || this.has('plot') || this.has('variety'))) throw new Problem('sheetHeadings');
    const isRepeatedHeading = (row: Row): boolean =>
      row.cells.every((cell, index) => cell === (this.headings[index] ?? ''));
    this.rows = rows.filter((row) => !isRepeatedHeading(row) && !SUMMARY_ROW.test(row.cells.find(Boolean) ?? ''));
    const overlong = this.rows.find((row) => row.cells.slice(this.headings.length).some(Boolean));
    if (overlong) throw new Problem('sheetRowLength', { row: overlong.number });
    this.decimalSign = decimalSignOf(this.rows.flatMap((row) => row.cells));
  }

  columnOf(heading: string): Column {
    const column = this.knownHeadings.get(heading) ?? columnOf(heading, this.chosen);
    this.knownHeadings.set(heading, column);
    return column;
  }

  has = (role: Role): boolean => this.columns.some((column) => column.role === role);

  text(row: Row, role: Role): string {
    return (this.columnsByRole.get(role) ?? []).flatMap((index) => row.cells[index] || []).join('-');
  }

  /** Whether most of the cells that are filled in are numbers. */
  isNumeric(cells: readonly string[]): boolean {
    const filled = cells.filter((cell) => !isMissing(cell));
    return filled.filter((cell) => readNumber(cell, this.decimalSign) !== undefined).length > filled.length / 2;
  }

  value({ row, text, heading, column }: Cell): number {
    const read = readNumber(text, this.decimalSign);
    const where = { row: row.number, column: heading, text };
    if (read === 'ambiguous') throw new Problem('sheetAmbiguousNumber', where);
    if (!read || (read.value < 0 && isMeasuredTrait(column.trait))) throw new Problem('sheetNumber', where);
    const factor =
      column.trait.endsWith('Cm') && column.role === 'reading' ? (read.cmPerUnit ?? column.cmPerUnit ?? 1) : 1;
    return Number((read.value * factor).toPrecision(12));
  }
}

interface Cell {
  row: Row;
  heading: string;
  column: Column;
  text: string;
}

/** The cells that hold readings, whether traits are columns or rows. */
function readingCells(table: Table): { cells: Cell[]; unread: string[] } {
  const byHeading = new Map<string, Cell[]>();
  let numbers = 0;
  function add(row: Row, heading: string, column: Column, text = ''): void {
    if (column.trait === '' || isMissing(text)) return;
    if (/^[-+.]?\d/.test(text) && ++numbers > MOST_READINGS)
      throw new Problem('sheetReadings', { limit: MOST_READINGS / 1e6 });
    const cells = byHeading.get(heading) ?? [];
    if (cells.push({ row, heading, column, text }) === 1) byHeading.set(heading, cells);
  }
  for (const row of table.rows) {
    table.columns.forEach((column, index) => add(row, table.headings[index], column, row.cells[index]));
    const heading = table.text(row, 'trait');
    if (heading) add(row, heading, table.columnOf(heading), table.text(row, 'value'));
  }
  const unread: string[] = [];
  for (const [heading, cells] of byHeading) {
    const [{ column }] = cells;
    if (column.role === 'ambiguous') throw new Problem('sheetAmbiguousColumn', { column: heading });
    if (column.role === 'unknown' && !table.isNumeric(cells.map(({ text }) => text))) unread.push(heading);
    if (column.trait === 'heightCm' && column.cmPerUnit === undefined) {
      const usual = median(cells.map((cell) => table.value(cell)));
      if (usual < USUAL_HEIGHTS_CM[0] || usual > USUAL_HEIGHTS_CM[1])
        throw new Problem('sheetUnit', { column: heading, usual });
    }
  }
  return { cells: [...byHeading].flatMap(([heading, cells]) => (unread.includes(heading) ? [] : cells)), unread };
}

/** A plant's own id where that is unique; else its place goes into its name, as where every plot has a plant 1. */
function plantsOfRows(table: Table, isRead: (row: Row) => boolean): Map<Row, SheetPlant> {
  const rows = table.rows.map((row) => {
    const [site, year, block, plot, variety] = PLACES.map((role) => table.text(row, role).replace(/^(\d+)\.0$/, '$1'));
    return {
      row,
      id: table.text(row, 'plant'),
      place: { site, year, block, plot, variety },
      key: [site, year, block, plot, variety].join('\n'),
    };
  });
  const needed = (['plant', 'variety', 'block', 'plot'] as const).filter(table.has);
  const isNote = ({ row }: { row: Row }): boolean =>
    !isRead(row) && row.cells.filter(Boolean).length === 1 && needed.length > 1;
  const entries = rows.filter((entry) => !isNote(entry));
  for (const { row } of entries) {
    const empty = needed.find((role) => table.text(row, role) === '');
    if (empty)
      throw new Problem('sheetEmptyCell', {
        row: row.number,
        column: table.headings[table.columns.findIndex(({ role }) => role === empty)],
      });
  }
  if (!table.has('plant')) {
    const rowsAreRepeats = table.has('repeat') || table.has('trait');
    for (const plot of groupsOf(entries, ({ key }) => key))
      plot.forEach((entry, index) => (entry.id = rowsAreRepeats || plot.length === 1 ? '' : String(index + 1)));
  }
  const byPlant = groupsOf(entries, ({ id, key }) => `${id}\n${key}`);
  if (byPlant.length > MOST_PLANTS) throw new Problem('sheetPlants', { limit: MOST_PLANTS });
  const byId = groupsOf(entries, ({ id }) => id);
  const reused = byId.filter((same) => same.some(({ key }) => key !== same[0].key));
  if (table.has('plant') && reused.length > 0 && reused.length < byId.length / 2) {
    const [first, ...rest] = reused[0];
    throw new Problem('sheetPlantTwice', {
      name: first.id,
      row: first.row.number,
      otherRow: rest.find(({ key }) => key !== first.key)?.row.number ?? '',
    });
  }
  const plants = new Map<Row, SheetPlant>();
  for (const same of byPlant) {
    const [{ id, place, row }] = same;
    const { site, year, block, plot, variety } = place;
    const name =
      table.has('plant') && reused.length === 0
        ? id
        : [site, year, block, plot || variety, id].filter(Boolean).join('-');
    const isCheck =
      /^(1|y|yes|true|x|ck|check|是|对照)$/i.test(table.text(row, 'check')) || /\((ck\d?|对照)\)$/i.test(variety);
    const plant = { ...place, name, isCheck, readings: [] };
    for (const entry of same) plants.set(entry.row, plant);
  }
  return plants;
}

/** Reads a field plan or a measurement sheet. `chosen` says, by heading, what a column means. Anything doubtful stops it whole. */
export function parseSheet(cells: readonly (readonly string[])[], chosen: Record<string, string> = {}): ParsedSheet {
  const table = new Table(cells, chosen);
  const { cells: readings, unread } = readingCells(table);
  const readRows = new Set(readings.map(({ row }) => row));
  const plants = plantsOfRows(table, (row) => readRows.has(row));
  for (const [plant, cells] of group(readings, ({ row }) => plants.get(row))) {
    for (const [trait, repeats] of group(cells, ({ column }) => column.trait)) {
      const taken = new Set<number>();
      let highest = 0;
      for (const cell of repeats) {
        const stated = cell.column.repeat ?? Number(table.text(cell.row, 'repeat'));
        const repeat = Number.isInteger(stated) && stated > 0 && !taken.has(stated) ? stated : highest + 1;
        taken.add(repeat);
        highest = Math.max(highest, repeat);
        const value = table.value(cell);
        plant?.readings.push({ trait, repeat, value });
      }
    }
  }
  if (plants.size === 0) throw new Problem('sheetNoRows');
  const branches = readings.filter(({ column }) => column.trait === 'branches');
  const mayCountMainStem = branches.some((cell) => table.value(cell) === 0)
    ? []
    : [...new Set(branches.map(({ heading }) => heading))].filter((heading) => !Object.hasOwn(chosen, heading));
  return { plants: [...new Set(plants.values())], unread, mayCountMainStem };
}
