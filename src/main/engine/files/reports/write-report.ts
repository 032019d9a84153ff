import { dirname, extname } from 'node:path';
import { Problem } from '#core/problem';
import type { ReportDocument, Table } from '#core/reports/document';
import { t } from '#core/translate';
import { makeFolder, writeWhole } from '../write-whole';

function sheetOf({ title, columns, rows }: Table) {
  const widthOf = (column: number): number =>
    Math.max(columns[column].heading.length, ...rows.slice(0, 200).map((row) => String(row[column] ?? '').length));
  return {
    sheet: title,
    data: [columns.map(({ heading }) => ({ value: heading, fontWeight: 'bold' as const })), ...rows],
    columns: columns.map((_, column) => ({ width: Math.min(44, widthOf(column) + 3) })),
    stickyRowsCount: 1,
    stickyColumnsCount: 1,
  };
}

const WRITERS: Partial<Record<string, (report: ReportDocument) => string | Promise<string | Buffer>>> = {
  '.json': ({ json }) => `${JSON.stringify(json)}\n`,
  '.html': async (report) => (await import('./html')).reportHtml(report),
  '.csv': async ({ tables: [{ columns, rows }] }) => {
    const { default: Papa } = await import('papaparse');
    // The byte-order mark makes Excel read Chinese names rightly.
    return `\uFEFF${Papa.unparse([columns.map(({ name }) => name), ...rows], { escapeFormulae: true })}\r\n`;
  },
  '.xlsx': async ({ title, notes, tables }) => {
    const { default: writeExcelFile } = await import('write-excel-file/node');
    const about = {
      title: t('sheets.about'),
      columns: [{ name: 'about', heading: title }],
      rows: notes.map((note) => [note]),
    };
    return writeExcelFile(
      [...tables, about].filter(({ rows }, index) => index === 0 || rows.length > 0).map(sheetOf),
    ).toBuffer();
  },
};

/** Checks the path before any work is done, and gives a function that writes the report there, whole or not at all. */
export function reportWriter(path: string): (report: ReportDocument) => Promise<void> {
  const format = WRITERS[extname(path).toLowerCase()];
  if (!format) throw new Problem('reportFormat', { path });
  makeFolder(dirname(path));
  return async (report) => writeWhole(path, await format(report));
}
