import { mkdir } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { reportTable, type Cell, type Report } from '../../../core/formats/photo-report';
import { Problem } from '../../../core/problem';
import { t } from '../../../core/translate';

function sheetOf(sheet: string, [heading, ...rows]: Cell[][]) {
  const widthOf = (column: number): number =>
    Math.max(...[heading, ...rows.slice(0, 200)].map((row) => String(row[column] ?? '').length));
  return {
    sheet,
    data: [heading.map((value) => ({ value: String(value), fontWeight: 'bold' as const })), ...rows],
    columns: heading.map((_, column) => ({ width: Math.min(44, widthOf(column) + 3) })),
    stickyRowsCount: 1,
    stickyColumnsCount: 1,
  };
}

const WRITERS: Partial<Record<string, (report: Report) => string | Promise<string | Buffer>>> = {
  '.json': (report) => `${JSON.stringify(report)}\n`,
  // The byte-order mark makes Excel read Chinese names rightly.
  '.csv': async (report) =>
    `\uFEFF${(await import('papaparse')).default.unparse(reportTable(report, 'scripts'), { escapeFormulae: true })}\r\n`,
  '.xlsx': async (report) => {
    const { default: writeExcelFile } = await import('write-excel-file/node');
    const errors = [
      [t('columns.file'), t('columns.problem')],
      ...report.errors.map(({ file, message }) => [file, message]),
    ];
    const sheets = [
      sheetOf(t('sheets.photos'), reportTable(report, 'people')),
      ...(errors.length > 1 ? [sheetOf(t('sheets.problems'), errors)] : []),
    ];
    return writeExcelFile(sheets).toBuffer();
  },
};

/** Checks the path before any work is done, and gives a function that writes the report there, whole or not at all. */
export async function reportWriter(path: string): Promise<(report: Report) => Promise<void>> {
  const format = WRITERS[extname(path).toLowerCase()];
  if (!format) throw new Problem('reportFormat', { path });
  await mkdir(dirname(path), { recursive: true });
  return async (report) => writeFileAtomic(path, await format(report));
}
