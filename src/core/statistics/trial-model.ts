import { groupsOf, orNull, sum, sumOfSquares } from '../numbers';
import { averaged, fitBlocks, type Estimate, type Unit } from './block-model';
import { pOfF } from './distributions';

export interface AnovaRow {
  term: 'environment' | 'block' | 'variety' | 'interaction' | 'residual';
  df: number;
  ss: number;
  ms: number;
  /** Against the residual. */
  f: number | null;
  p: number | null;
}

export interface TrialModel {
  anova: AnovaRow[];
  estimates: Map<string, Estimate>;
  residual: AnovaRow;
  /** What varieties are compared against: their interaction with environments where there is one, as environments are a sample. */
  error: AnovaRow;
  p: number;
}

export type MeansOnlyReason = 'oneVariety' | 'noReplicates' | 'disconnected' | 'noVariation';

const within = (groups: Unit[][]): number => sum(groups.map((units) => sumOfSquares(units.map(({ value }) => value))));

/** The sequential analysis of `value ~ environment/block + variety + variety:environment`, with the terms that the data have. */
export function fitTrial(plots: readonly Unit[]): TrialModel | MeansOnlyReason {
  const [environments, blocks, varieties] = (['environment', 'block', 'variety'] as const).map((level) =>
    groupsOf(plots, (plot) => plot[level]),
  );
  if (varieties.length < 2) return 'oneVariety';
  if (varieties.length === plots.length) return 'noReplicates';
  const additive = fitBlocks(plots);
  if (!additive) return 'disconnected';
  if (additive.residualDf < 1) return 'noReplicates';

  const apart = environments.length > 1 ? environments.flatMap((units) => fitBlocks(units) ?? []) : [];
  const pureDf = sum(apart.map(({ residualDf }) => residualDf));
  const hasInteraction = apart.length === environments.length && pureDf > 0 && pureDf < additive.residualDf;
  const [errorDf, errorSs] = hasInteraction
    ? [pureDf, sum(apart.map(({ residualSs }) => residualSs))]
    : [additive.residualDf, additive.residualSs];
  const total = within([[...plots]]);
  if (errorSs <= 1e-12 * total || total === 0) return 'noVariation';

  const row = (term: AnovaRow['term'], df: number, ss: number): AnovaRow => {
    const f = term === 'residual' || df === 0 ? null : orNull(Math.max(0, ss) / df / (errorSs / errorDf));
    return { term, df, ss, ms: ss / df, f, p: f === null ? null : pOfF(f, df, errorDf) };
  };
  const variety = row('variety', varieties.length - 1, within(blocks) - additive.residualSs);
  const interaction = row('interaction', additive.residualDf - errorDf, additive.residualSs - errorSs);
  const residual = row('residual', errorDf, errorSs);
  const anova = [
    row('environment', environments.length - 1, total - within(environments)),
    row('block', blocks.length - environments.length, within(environments) - within(blocks)),
    variety,
    interaction,
    residual,
  ].filter(({ df }) => df > 0);

  // Environments count equally where every variety grew in each. Otherwise only the additive model can compare them all.
  const isEverywhere = hasInteraction && apart.every(({ estimates }) => estimates.size === varieties.length);
  const estimates = isEverywhere
    ? new Map(
        [...additive.estimates.keys()].map((name) => [
          name,
          averaged(apart.flatMap((fit) => fit.estimates.get(name) ?? [])),
        ]),
      )
    : additive.estimates;
  const error = hasInteraction && interaction.ss > 1e-12 * total ? interaction : residual;
  return { anova, estimates, residual, error, p: pOfF(Math.max(0, variety.ms) / error.ms, variety.df, error.df) };
}
