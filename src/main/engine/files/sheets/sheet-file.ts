import { readFile, stat } from 'node:fs/promises';
import Papa from 'papaparse';
import { leastBy } from '#core/numbers';
import { outcomeOf, Problem, problemOf } from '#core/problem';
import { MOST_CELLS } from '#core/sheets/limits';
import { headedRows, parseSheet, type ParsedSheet } from '#core/sheets/parse-sheet';
import { textOf } from '../text-of';
import { checkWorkbook } from './workbook-limits';

const MOST_MEGABYTES = 50;
const DELIMITERS = [',', ';', '\t', '|'];

interface NamedTable {
  name?: string;
  cells: string[][];
}

function textTable(text: string): string[][] {
  let cells = 0;
  for (const separators = /[,;\t|\n]|\r(?!\n)/g; separators.test(text);)
    if (++cells > MOST_CELLS) throw new Problem('sheetCells', { limit: MOST_CELLS / 1e6 });
  const split = (delimiter: string, preview = 0) =>
    Papa.parse<string[]>(text.replace(/\r\n?/g, '\n'), { delimiter, newline: '\n', preview });
  // Title rows and decimal commas mislead Papa's own guess. The real delimiter gives headings that make sense, or else the most.
  const { data, errors } = split(
    leastBy(DELIMITERS, (delimiter) => {
      const { understood, headings } = headedRows(split(delimiter, 50).data, {});
      return -understood - headings.length / 1000;
    }),
  );
  if (errors.length > 0) throw new Problem('sheetSyntax', { row: (errors[0].row ?? 0) + 1, reason: errors[0].message });
  const garbled = data.findIndex((row) => row.some((cell) => cell.includes('\uFFFD')));
  if (garbled >= 0) throw new Problem('sheetEncoding', { row: garbled + 1 });
  return data;
}

async function workbookTables(bytes: Buffer): Promise<NamedTable[]> {
  const { default: readXlsxFile } = await import('read-excel-file/node');
  const read = await outcomeOf(() => {
    checkWorkbook(bytes);
    return readXlsxFile(bytes);
  });
  if ('problem' in read)
    throw read.problem.code === 'unexpected'
      ? new Problem('sheetFormat')
      : new Problem(read.problem.code, read.problem.details);
  return read.value.map(({ sheet, data }) => ({
    name: sheet,
    cells: data.map((row) =>
      row.map((cell) => (cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? ''))),
    ),
  }));
}

export async function readTables(path: string): Promise<NamedTable[]> {
  if ((await stat(path)).size > MOST_MEGABYTES * 1e6) throw new Problem('fileTooLarge', { limit: MOST_MEGABYTES });
  const bytes = await readFile(path);
  if (bytes.length === 0) throw new Problem('emptyFile');
  return /\.xlsx?$/i.test(path) ? workbookTables(bytes) : [{ cells: textTable(await textOf(bytes)) }];
}

/** A workbook's sheets that are no plan and no measurements, such as notes, are left out. */
export function parseTables(tables: readonly NamedTable[], chosen: Record<string, string>): ParsedSheet[] {
  const sheets = tables.flatMap(({ name, cells }) => {
    try {
      return [parseSheet(cells, chosen)];
    } catch (error) {
      const { code, details } = problemOf(error);
      if (code === 'sheetHeadings') return [];
      throw new Problem(code, name && tables.length > 1 ? { ...details, row: `${details.row} (${name})` } : details);
    }
  });
  if (sheets.length === 0) throw new Problem('sheetHeadings');
  return sheets;
}

export const readSheetFile = async (path: string, chosen: Record<string, string>): Promise<ParsedSheet[]> =>
  parseTables(await readTables(path), chosen);
