import { group } from 'd3-array';
import { deviation, groupsOf, harmonicMean, mean, orNull } from '../numbers';
import { varianceOfDifference, type Estimate, type Unit } from './block-model';
import { criticalRange, criticalT, duncanRanges } from './distributions';
import { compactLetters, steppingDown } from './letters';
import { fitMixed, type Variances } from './reml';
import { fitTrial, type AnovaRow, type MeansOnlyReason, type TrialModel } from './trial-model';

export interface PlantValue extends Unit {
  plot: string;
}

export interface VarietyRow {
  name: string;
  rank: number;
  isCheck: boolean;
  plants: number;
  plots: number;
  /** Of its plots' means. */
  rawMean: number;
  plantSd: number | null;
  /** Adjusted for blocks and environments. With means only, it is the raw mean. */
  blue: number;
  se: number | null;
  blup: number | null;
  pctVsChecks: number | null;
  /** Tukey's. */
  letters: string | null;
  lettersDuncan: string | null;
  lettersLsd: string | null;
}

export interface Comparison {
  /** Why there are no tests, if there are none. */
  meansOnly: MeansOnlyReason | null;
  grandMean: number;
  p: number | null;
  cvPct: number | null;
  /** These two are null where pairs differ in their standard errors. */
  lsd: number | null;
  hsd: number | null;
  /** On the entry-mean basis. */
  h2: number | null;
  h2Plot: number | null;
  h2Cullis: number | null;
  variances: Variances | null;
  anova: AnovaRow[];
  /** Highest first. */
  varieties: VarietyRow[];
}

/** The plot is the replicate: its plants only give its mean. */
export function plotMeans(plants: readonly PlantValue[]): Unit[] {
  return groupsOf(plants, ({ plot }) => plot)
    .flatMap((own) => groupsOf(own, ({ variety }) => variety))
    .map((same) => ({
      ...same[0],
      value: mean(same.map(({ value }) => value)),
    }));
}

function pairTests(
  { error }: TrialModel,
  ranked: Estimate[],
): Pick<Comparison, 'lsd' | 'hsd'> & { tukey: string[]; duncan: string[]; fisher: string[] } {
  const count = ranked.length;
  const ts = new Float64Array(count * count);
  let [least, most] = [Infinity, 0];
  for (let higher = 0; higher < count; higher++) {
    for (let lower = higher + 1; lower < count; lower++) {
      const sed = Math.sqrt(error.ms * varianceOfDifference(ranked[higher], ranked[lower]));
      ts[higher * count + lower] = (ranked[higher].blue - ranked[lower].blue) / sed;
      [least, most] = [Math.min(least, sed), Math.max(most, sed)];
    }
  }
  const t = criticalT(error.df);
  // The range's distribution is not computed for one degree of freedom.
  const [range, duncan] = error.df > 1 ? [criticalRange(count, error.df), duncanRanges(count, error.df)] : [NaN, []];
  const beyond = (limit: (span: number) => number) => (higher: number, lower: number) =>
    ts[higher * count + lower] > limit(lower - higher + 1);
  const commonSed = most - least < 1e-9 * most ? most : NaN;
  return {
    lsd: orNull(t * commonSed),
    hsd: orNull((range * commonSed) / Math.SQRT2),
    fisher: compactLetters(
      count,
      beyond(() => t),
    ),
    tukey:
      error.df > 1
        ? compactLetters(
            count,
            beyond(() => range / Math.SQRT2),
          )
        : [],
    duncan:
      error.df > 1
        ? compactLetters(
            count,
            steppingDown(
              count,
              beyond((span) => duncan[span] / Math.SQRT2),
            ),
          )
        : [],
  };
}

function heritability(
  plots: readonly Unit[],
  model: TrialModel,
): Pick<Comparison, 'h2' | 'h2Plot' | 'h2Cullis' | 'variances'> & { blups?: Map<string, number> } {
  const { variances, blups, h2Cullis = null } = fitMixed(plots, model.error.term === 'interaction');
  const { variety, interaction, residual } = variances;
  const byVariety = groupsOf(plots, (plot) => plot.variety);
  const environments = harmonicMean(byVariety.map((own) => new Set(own.map(({ environment }) => environment)).size));
  const replicates = harmonicMean(byVariety.map(({ length }) => length));
  return {
    variances,
    blups,
    h2Cullis,
    h2: variety / (variety + interaction / environments + residual / replicates),
    h2Plot: variety / (variety + interaction + residual),
  };
}

export function compareVarieties(plants: readonly PlantValue[], checks: readonly string[] = []): Comparison {
  const plots = plotMeans(plants);
  const fit = fitTrial(plots);
  const model = typeof fit === 'string' ? undefined : fit;
  const plotsOf = group(plots, ({ variety }) => variety);
  const ranked = [...group(plants, ({ variety }) => variety)]
    .map(([name, own]) => {
      const plotValues = (plotsOf.get(name) ?? []).map(({ value }) => value);
      const rawMean = mean(plotValues);
      const estimate = model?.estimates.get(name) ?? { blue: rawMean, own: NaN, shared: [] };
      return {
        estimate,
        facts: {
          name,
          isCheck: checks.includes(name),
          plants: own.length,
          plots: plotValues.length,
          rawMean,
          plantSd: orNull(deviation(own.map(({ value }) => value))),
        },
      };
    })
    .sort((a, b) => b.estimate.blue - a.estimate.blue);
  const tests =
    model &&
    pairTests(
      model,
      ranked.map(({ estimate }) => estimate),
    );
  const { blups, ...inherited } = model
    ? heritability(plots, model)
    : { h2: null, h2Plot: null, h2Cullis: null, variances: null, blups: undefined };
  const checkMean = mean(ranked.filter(({ facts }) => facts.isCheck).map(({ estimate }) => estimate.blue));
  const grandMean = mean(plots.map(({ value }) => value));
  const errorVariance = model?.residual.ms ?? NaN;
  return {
    meansOnly: typeof fit === 'string' ? fit : null,
    grandMean,
    p: model?.p ?? null,
    cvPct: orNull((100 * Math.sqrt(errorVariance)) / grandMean),
    lsd: tests?.lsd ?? null,
    hsd: tests?.hsd ?? null,
    ...inherited,
    anova: model?.anova ?? [],
    varieties: ranked.map(({ facts, estimate }, index) => ({
      ...facts,
      rank: index + 1,
      blue: estimate.blue,
      se: orNull(Math.sqrt(errorVariance * varianceOfDifference(estimate))),
      blup: blups?.get(facts.name) ?? null,
      pctVsChecks: orNull(100 * (estimate.blue / checkMean - 1)),
      letters: tests?.tukey.at(index) ?? null,
      lettersDuncan: tests?.duncan.at(index) ?? null,
      lettersLsd: tests?.fisher.at(index) ?? null,
    })),
  };
}
