// Marks a trial's report where a person has typed or voided a value that it uses.
import { overruleText, type Overrule } from '../traits/overrules';
import { traitName } from '../traits/trait-title';
import { t } from '../translate';
import type { Cell, ReportDocument } from './document';

export interface OverruleMark {
  plant: string;
  variety: string | null;
  photo: string;
  overrule: Overrule;
}

const MOST_LISTED = 50;

function marksText(marks: readonly OverruleMark[]): string {
  const listed = marks.slice(0, MOST_LISTED).map(({ photo, overrule }) => `${photo}: ${overruleText(overrule)}`);
  return [...listed, ...(marks.length > listed.length ? ['…'] : [])].join('; ');
}

export const overruleNotes = (marks: readonly OverruleMark[]): string[] =>
  marks.length > 0 ? [t('overrules.note', { count: marks.length, list: marksText(marks) })] : [];

/** A CSV file has no notes, so the first table gets a column with the marks of each row's trait, variety and plant. */
export function withMarkedRows(report: ReportDocument, marks: readonly OverruleMark[]): ReportDocument {
  if (marks.length === 0) return report;
  const [{ columns, rows, ...table }, ...others] = report.tables;
  function marksOf(row: Cell[]): Cell {
    const cells: Partial<Record<string, Cell>> = Object.fromEntries(
      columns.map(({ name }, index) => [name, row[index]]),
    );
    const own = marks.filter(
      ({ plant, variety, overrule: { trait } }) =>
        (cells.trait === trait || cells.trait === traitName(trait)) &&
        (cells.plant ?? plant) === plant &&
        (cells.variety ?? variety) === variety,
    );
    return (cells.measuredBy ?? 'reviewed') === 'reviewed' ? marksText(own) || null : null;
  }
  const marked = {
    ...table,
    columns: [...columns, { name: 'overruled', heading: t('columns.overruled') }],
    rows: rows.map((row) => [...row, marksOf(row)]),
  };
  return { ...report, tables: [marked, ...others] };
}
