import { randomUUID } from 'node:crypto';
import type { Place } from '#core/conflicts';
import type { Database } from './database';

/** Whether both state one of these facts, and differently. */
export const differ = (a: Place, b: Place, facts: readonly (keyof Place)[]): boolean =>
  facts.some((fact) => a[fact] !== '' && b[fact] !== '' && a[fact] !== b[fact]);

export const placeOf = (db: Database, plantId: string): Place =>
  db.all<Place>(
    `SELECT ifnull(site, '') AS site, ifnull(CAST(year AS TEXT), '') AS year, ifnull(blocks.name, '') AS block,
       ifnull(nullif(plots.name, varieties.name), '') AS plot, ifnull(varieties.name, '') AS variety
     FROM plants LEFT JOIN varieties ON varieties.id = variety_id LEFT JOIN plots ON plots.id = plot_id
     LEFT JOIN blocks ON blocks.id = block_id LEFT JOIN environments ON environments.id = environment_id WHERE plants.id = ?`,
    plantId,
  )[0];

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
