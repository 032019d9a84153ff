import { randomUUID } from 'node:crypto';
import type { Database } from './database';

/** What is not known is empty. */
export type Place = Record<'site' | 'year' | 'block' | 'plot' | 'variety', string>;

/** A season such as 2026/27 is kept in the site's name. */
export const siteAndYear = ({ site, year }: Place): { site: string; year: number | null } =>
  /^\d*$/.test(year) ? { site, year: year ? Number(year) : null } : { site: `${site} ${year}`, year: null };

/** Gives a function that puts a plant in its plot and variety, making those if need be. For use inside one transaction. */
export function placer(db: Database): (plantId: string, place: Place) => void {
  const known = new Map<string, string>();
  function rowOf(table: string, row: Record<string, string | number | null>): string {
    const [columns, values] = [Object.keys(row), Object.values(row)];
    const key = JSON.stringify([table, values]);
    const where = `${columns.map((column) => `${column} IS ?`).join(' AND ')} AND deleted_at IS NULL`;
    let id = known.get(key) ?? db.one<{ id: string }>(`SELECT id FROM ${table} WHERE ${where}`, ...values)?.id;
    if (id === undefined) {
      id = randomUUID();
      db.run(`INSERT INTO ${table} (id, ${columns.join()}) VALUES (?${', ?'.repeat(columns.length)})`, id, ...values);
    }
    known.set(key, id);
    return id;
  }
  return (plantId, place) => {
    const { site, year, block, plot, variety } = place;
    const blockId = (): string =>
      rowOf('blocks', { environment_id: rowOf('environments', siteAndYear(place)), name: block });
    db.run(
      'UPDATE plants SET plot_id = ifnull(?, plot_id), variety_id = ifnull(?, variety_id) WHERE id = ?',
      // With no plot column, a plot is one variety in one block.
      site || year || block || plot ? rowOf('plots', { block_id: blockId(), name: plot || variety }) : null,
      variety ? rowOf('varieties', { name: variety }) : null,
      plantId,
    );
  };
}
