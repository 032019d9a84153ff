import * as Plot from '@observablehq/plot';
import { plotsOf } from '#core/reports/charts';
import { cellText, type ReportDocument } from '#core/reports/document';
import { t } from '#core/translate';
import { newPage } from './page';

const STYLE = `
  body { font: 13px/1.45 system-ui, "Microsoft YaHei", sans-serif; color: #212529; max-width: 1100px; margin: 32px auto; padding: 0 24px }
  h2 { margin-top: 28px; break-after: avoid } p { color: #495057; max-width: 75ch }
  table { border-collapse: collapse; font-size: 0.85em; font-variant-numeric: tabular-nums } tr, figure { break-inside: avoid }
  th, td { padding: 3px 6px; border-bottom: 1px solid #dee2e6; text-align: left; vertical-align: bottom } .number { text-align: right }
  figure { display: inline-block; margin: 8px 24px 8px 0; vertical-align: top } figcaption { font-weight: 600 }
  @page { size: A4 landscape; margin: 14mm } @media print { body { margin: 0; font-size: 10px } }`;

export function reportHtml({ title, notes, tables, charts }: ReportDocument): string {
  const { document, element, html } = newPage(title, STYLE);
  document.body.append(element('h1', [title]), ...notes.map((note) => element('p', [note])));
  for (const [index, chart] of charts.entries()) {
    const { kind } = chart;
    if ((kind === 'scatter' || kind === 'skeletons') && kind !== charts[index - 1]?.kind)
      document.body.append(element('h2', [t(kind === 'scatter' ? 'reports.againstTrait' : 'gallery.skeletons')]));
    document.body.append(
      element('figure', [
        element('figcaption', [chart.title]),
        ...plotsOf(chart).map((options) => Plot.plot({ ...options, document })),
      ]),
    );
  }
  for (const { title: name, columns, rows } of tables.filter((table) => table.rows.length > 0)) {
    const kinds = columns.map((_, index) =>
      rows.some((row) => typeof row[index] === 'number') ? 'number' : undefined,
    );
    const head = element('thead', [
      element(
        'tr',
        columns.map(({ heading }, index) => element('th', [heading], kinds[index])),
      ),
    ]);
    const body = element(
      'tbody',
      rows.map((row) =>
        element(
          'tr',
          row.map((cell, index) => element('td', [cellText(cell)], kinds[index])),
        ),
      ),
    );
    document.body.append(element('h2', [name]), element('table', [head, body]));
  }
  return html();
}
