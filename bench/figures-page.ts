// Writes a benchmark's figures into docs/benchmarks.md, between the marks that bear its name.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { round } from '#core/numbers';

const PAGE = join(import.meta.dirname, '..', 'docs', 'benchmarks.md');
const WORDS: Partial<Record<string, string>> = {
  mae: 'MAE',
  hae: 'worst',
  f1: 'F1',
  auc: 'AUC',
  map: 'mAP',
  ap: 'AP',
  p95: 'p95',
  pct: '(%)',
  ms: '(ms)',
  s: '(s)',
  cm: '(cm)',
  mb: '(MB)',
  deg: '(°)',
  onnx: 'ONNX',
};

/** From a key such as `heightMaeCm`. */
const heading = (key: string): string =>
  /[ ,]/.test(key)
    ? key
    : key
        .split(/(?=[A-Z])/)
        .map((word) => WORDS[word.toLowerCase()] ?? word.toLowerCase())
        .join(' ');

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
const cell = (value: unknown): string =>
  typeof value === 'number' ? String(round(value, 3)) : typeof value === 'string' ? value : '';
const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '-'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

/** Objects make a table with a row for each, and single figures one with a row for each of those. */
function tablesOf(figures: Record<string, unknown>): string[] {
  const entries = Object.entries(figures);
  const rows = entries.flatMap(([name, value]) => (isObject(value) ? { name, value } : []));
  const singles = entries
    .filter(([, value]) => cell(value) !== '')
    .map(([name, value]) => [heading(name), cell(value)]);
  const columns = [
    ...new Set(rows.flatMap(({ value }) => Object.keys(value).filter((key) => cell(value[key]) !== ''))),
  ];
  return [
    ...(columns.length > 0
      ? [
          table(
            ['', ...columns.map(heading)],
            rows.map(({ name, value }) => [name, ...columns.map((key) => cell(value[key]))]),
          ),
        ]
      : []),
    ...(singles.length > 0 ? [table(['', ''], singles)] : []),
  ];
}

/** A mark such as `<!-- accuracy.real -->` takes that part of the figures. */
export async function writeFigures(name: string, figures: object): Promise<void> {
  const marks = new RegExp(`<!-- ${name}((?:\\.\\w+)*) -->[^]*?<!-- end -->`, 'g');
  const page = readFileSync(PAGE, 'utf8').replace(marks, (old, path: string) => {
    const part = path
      .split('.')
      .slice(1)
      .reduce<unknown>((whole, key) => (isObject(whole) ? whole[key] : undefined), figures);
    const tables = isObject(part) ? tablesOf(part) : [];
    return tables.length > 0 ? [`<!-- ${name}${path} -->`, ...tables, '<!-- end -->'].join('\n\n') : old;
  });
  writeFileSync(PAGE, await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE }));
}
