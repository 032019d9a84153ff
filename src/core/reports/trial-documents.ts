import type english from '../../../resources/translations/en';
import { traitName } from '../traits/trait-title';
import { t } from '../translate';
import type { Cell, ReportDocument, Table } from './document';
import type { AccuracyReport, VarietyReport } from './trial';

type Statistic = keyof typeof english.statistics;

function tableOf<Name extends Statistic>(
  title: keyof typeof english.sheets,
  names: readonly Name[],
  rows: (Record<Name, Cell> & { trait: string })[],
): Table {
  return {
    title: t(`sheets.${title}`),
    isSummary: title === 'accuracy' || title === 'trial',
    columns: (['trait', ...names] as const).map((name: Statistic) => ({ name, heading: t(`statistics.${name}`) })),
    rows: rows.map((row) => [traitName(row.trait), ...names.map((name) => row[name])]),
  };
}

const WORST_PLANTS = 10;

export function accuracyDocument(report: AccuracyReport, notes: string[]): ReportDocument {
  const traits = Object.entries(report.traits).map(([trait, accuracy]) => ({ trait, ...accuracy }));
  const worst = traits.flatMap(({ trait, plants }) =>
    plants.slice(0, WORST_PLANTS).map((plant) => ({
      ...plant,
      trait,
      plant: plant.name,
      error: plant.photo - plant.ruler,
      photos: plant.photos.join('; '),
      flags: plant.flags.map((flag) => t(`flags.${flag}.name`)).join('; '),
    })),
  );
  const runs = traits.flatMap(({ trait, runs = [] }) => runs.map((run) => ({ ...run, trait, run: run.name })));
  return {
    title: t('reports.accuracy', { source: t(`sources.${report.source}`) }),
    notes: [
      ...notes,
      t(traits.length > 0 ? 'reports.accuracyAbout' : 'reports.noRuler'),
      ...(report.trainedOn > 0 ? [t('reports.trainedOn', { count: report.trainedOn })] : []),
      ...(runs.length > 0 ? [t('reports.runsAbout', { name: runs[1].run })] : []),
    ],
    json: report,
    tables: [
      tableOf(
        'accuracy',
        [
          'n',
          'unpaired',
          'mae',
          'hae',
          'mrePct',
          'hrePct',
          'zeroRulerValues',
          'bias',
          'rmse',
          'r2',
          'r2Identity',
          'ccc',
          'lowerLimit',
          'upperLimit',
          'exactPct',
          'withinOnePct',
          'rulerRepeatability',
        ],
        traits,
      ),
      tableOf('runs', ['run', 'n', 'mae', 'hae', 'mrePct', 'bias', 'rmse', 'ccc', 'exactPct'], runs),
      tableOf('worst', ['plant', 'variety', 'ruler', 'photo', 'error', 'doubt', 'flags', 'photos'], worst),
      tableOf(
        'byVariety',
        ['variety', 'n', 'bias', 'mae'],
        traits.flatMap(({ trait, byVariety }) => byVariety.map((row) => ({ ...row, trait, variety: row.name }))),
      ),
    ],
    charts: traits
      .filter(({ n }) => n > 0)
      .map(({ trait, plants, bias, lowerLimit, upperLimit }) => ({
        kind: 'agreement',
        title: traitName(trait),
        points: plants.map(({ name, ruler, photo, other }) => ({ label: name, ruler, photo, other })),
        lines: [bias, lowerLimit, upperLimit].filter((value) => value !== null),
      })),
  };
}

export function varietyDocument(report: VarietyReport, notes: string[]): ReportDocument {
  const traits = Object.entries(report.traits).map(([trait, comparison]) => ({ trait, ...comparison }));
  const rows = traits.flatMap(({ trait, varieties }) =>
    varieties.map((row) => ({ ...row, trait, variety: row.name, check: row.isCheck ? t('reports.check') : null })),
  );
  const unplaced =
    report.plantsWithoutVariety > 0 ? [t('reports.withoutVariety', { count: report.plantsWithoutVariety })] : [];
  return {
    title: t('reports.varieties', { source: t(`sources.${report.source}`) }),
    notes: [...notes, t(traits.length > 0 ? 'reports.varietiesAbout' : 'reports.noValues'), ...unplaced],
    json: report,
    tables: [
      tableOf(
        'varieties',
        [
          'rank',
          'variety',
          'check',
          'plants',
          'plots',
          'rawMean',
          'plantSd',
          'blue',
          'se',
          'pctVsChecks',
          'letters',
          'lettersDuncan',
        ],
        rows,
      ),
      tableOf(
        'trial',
        ['source', 'grandMean', 'p', 'cvPct', 'lsd', 'hsd', 'h2', 'h2Plot', 'meansOnly'],
        traits.map((row) => ({
          ...row,
          source: t(`sourceNames.${row.source}`),
          meansOnly: row.meansOnly && t(`meansOnly.${row.meansOnly}`),
        })),
      ),
      tableOf(
        'anova',
        ['term', 'df', 'ss', 'ms', 'f', 'p'],
        traits.flatMap(({ trait, anova }) => anova.map((row) => ({ ...row, trait, term: t(`terms.${row.term}`) }))),
      ),
    ],
    charts: traits.map(({ trait, varieties }) => ({
      kind: 'means',
      title: traitName(trait),
      points: varieties.map(({ name, blue, se, letters }) => ({
        label: name,
        mean: blue,
        se: se ?? 0,
        letters: letters ?? '',
      })),
    })),
  };
}
