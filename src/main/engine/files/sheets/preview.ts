import { outcomeOf } from '#core/problem';
import { columnOf } from '#core/sheets/columns';
import { headedRows, type SheetPreview } from '#core/sheets/parse-sheet';
import type { FoundFile } from '../find-files';
import { parseTables, readTables } from './sheet-file';

const EXAMPLES = 3;

/** How a sheet would be read with these choices, and what stops it if anything does. */
export async function previewSheet({ path, name }: FoundFile, chosen: Record<string, string>): Promise<SheetPreview> {
  const tables = await readTables(path);
  const columns = new Map<string, SheetPreview['columns'][number]>();
  const headed = tables.map(({ cells }) => headedRows(cells, chosen));
  for (const { headings, rows } of headed.some(({ understood }) => understood > 0)
    ? headed.filter(({ understood }) => understood > 0)
    : headed) {
    headings.forEach((heading, index) => {
      const { role, trait } = columnOf(heading, chosen);
      const examples = rows.slice(0, EXAMPLES).map(({ cells }) => cells[index] ?? '');
      if (heading) columns.set(heading, { heading, meaning: role === 'reading' ? trait : role, examples });
    });
  }
  const outcome = await outcomeOf(() => {
    const sheets = parseTables(tables, chosen);
    const plants = sheets.flatMap((sheet) => sheet.plants);
    return {
      plants: plants.length,
      readings: plants.flatMap(({ readings }) => readings).length,
      mayCountMainStem: sheets.flatMap((sheet) => sheet.mayCountMainStem),
    };
  });
  return { name, columns: [...columns.values()], outcome };
}
