import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { round } from '#core/numbers';
import { inScratch, internode } from '../test/support/command-line';
import { addPredictedPhotos, writeLargeSheet } from './large-trial';
import { agreementCase, trialCase, type Row } from './trial-cases';

/** Figures that R itself finds by iteration. */
const LOOSE = /p_tukey|reml|h2_|blup/;
/** Words, and the answer that is there as the one not to give. */
const NO_FIGURE = /^(about|(fixed_|mixed_)?model|check|WRONG.*)$/;

/** The places where `ours` lacks a figure of R's, or differs from it. */
function differences(expected: unknown, ours: unknown, path: string, count: () => void): string[] {
  if (typeof expected === 'object' && expected !== null) {
    return Object.entries(expected).flatMap(([key, value]) =>
      NO_FIGURE.test(key)
        ? []
        : differences(value, (ours as Record<string, unknown> | undefined)?.[key], `${path}.${key}`, count),
    );
  }
  count();
  const isClose =
    typeof expected === 'number' &&
    typeof ours === 'number' &&
    Math.abs(ours - expected) <=
      (LOOSE.test(path) ? 1e-3 : 1e-5) * Math.abs(expected) + (/\.(p|p_lsd|trend_p)$/.test(path) ? 0 : 1e-9);
  return isClose || ours === expected ? [] : [`${path}: R has ${String(expected)}, we have ${String(ours)}`];
}

function againstR(folder: string): object {
  const rows = (file: string): Row[] =>
    Papa.parse<Row>(readFileSync(join(folder, `${file}.csv`), 'utf8'), { header: true, skipEmptyLines: true }).data;
  const expected = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8')) as Record<
    string,
    Parameters<typeof trialCase>[1]
  >;
  const bamboo = (keep: (row: Row) => boolean) =>
    rows('bamboo_rcbd_plants')
      .filter(keep)
      .map((row) => ({
        environment: row.loc,
        block: row.loc + row.block,
        plot: row.loc + row.block,
        variety: row.gen,
        value: Number(row.height_cm),
      }));
  const plots = (file: string, value: string, block: string, environment = '') =>
    rows(file).map((row, index) => ({
      environment: row[environment] ?? '',
      block: row[block],
      plot: String(index),
      variety: row.gen,
      value: Number(row[value]),
    }));
  const gauch = plots('soybean_gauch_1982_unbalanced', 'yield_kg_ha', 'env', 'env');
  const isLost = ({ gen, block, plant }: Row): boolean =>
    ['F1B2', 'F4B3'].includes(gen + block) || (gen + block === 'F2B1' && plant > 'T3');
  const designs = {
    rcbd_nailambur: bamboo(({ loc }) => loc === 'Nailambur'),
    rcbd_vellanikkara: bamboo(({ loc }) => loc === 'Vellanikkara'),
    rcbd_lost_plots_DERIVED: bamboo((row) => row.loc === 'Vellanikkara' && !isLost(row)),
    rcbd_two_sites: bamboo(() => true),
    soybean_australia_height: plots('soybean_australia', 'height_m', 'env'),
    soybean_weiss_incomplete: plots('soybean_weiss_incomplete', 'yield_bu_ac', 'block'),
    soybean_gauch_unbalanced: gauch.filter(({ environment }) => environment === 'A82'),
    soybean_gauch_all_sites: gauch,
  };
  const ours: Record<string, object> = {
    ...Object.fromEntries(Object.entries(designs).map(([name, plants]) => [name, trialCase(plants, expected[name])])),
    agreement_first_readings: agreementCase(rows('pefr_bland_altman_1986'), 1),
    agreement_repeat_means: agreementCase(rows('pefr_bland_altman_1986'), 2),
  };
  const cases = Object.keys(expected)
    .filter((name) => name !== 'meta')
    .map((name) => {
      let figures = 0;
      const wrong = differences(expected[name], ours[name], name, () => figures++);
      for (const line of wrong.slice(0, 8)) console.log(line);
      if (wrong.length > 0) process.exitCode = 1;
      return [name, { figures, differing: wrong.length }] as const;
    });
  return Object.fromEntries(cases);
}

export async function trials({ data }: { data?: string }): Promise<object> {
  const cases = data === undefined ? undefined : againstR(join(data, 'trials'));
  console.log(cases ? 'Against R' : 'R’s answers are not compared: name their folder with --data or INTERNODE_DATA.');
  if (cases) console.table(cases);
  const seconds = await inScratch(async (folder) => {
    const [sheet, project] = [join(folder, 'sheet.csv'), join(folder, 'project')];
    writeLargeSheet(sheet);
    const timed = (...args: string[]): number => {
      const start = performance.now();
      internode(...args);
      return round((performance.now() - start) / 1000, 2);
    };
    const imported = timed('import', project, sheet);
    await addPredictedPhotos(project, 30_000);
    return {
      import: imported,
      accuracy: timed('report', project, 'accuracy'),
      varieties: timed('report', project, 'varieties'),
      varietiesByRuler: timed('report', project, 'varieties', '--source', 'ruler'),
    };
  });
  console.log('Seconds, for a simulated sheet of 500 varieties and 15,000 plants, each with two predictions');
  console.table(seconds);
  return { cases, seconds };
}
