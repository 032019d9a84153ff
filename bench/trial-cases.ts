// Our statistics, under the names that R's answers have.
import jStat from 'jstat';
import { harmonicMean, leastBy, mean, sum } from '#core/numbers';
import { agreement, withinDeviation } from '#core/statistics/agreement';
import { varianceOfDifference } from '#core/statistics/block-model';
import { criticalT, pOfT } from '#core/statistics/distributions';
import { fitMixed } from '#core/statistics/reml';
import { fitTrial } from '#core/statistics/trial-model';
import { compareVarieties, plotMeans, type PlantValue } from '#core/statistics/variety-comparison';

/** The deviation of differences between single readings, from that between means of repeats (Bland and Altman 1999). */
function singleReadingDeviation(ofMeans: number, ...methods: (readonly (readonly number[])[])[]): number {
  const averagedAway = methods.map(
    (repeats) => (1 - 1 / harmonicMean(repeats.map(({ length }) => length))) * (withinDeviation(repeats) ** 2 || 0),
  );
  return Math.sqrt(ofMeans ** 2 + sum(averagedAway));
}

const pOfRange = (range: number, means: number, df: number): number => 1 - jStat.tukey.cdf(range, means, df);

export type Row = Record<string, string>;

interface Asked {
  check?: string;
  anova_sequential: { term: string }[];
  means?: { gen: string; letters_lsd?: string; letters_tukey?: string }[];
  pairs?: { a: string; b: string }[];
}

const share = (a: string, b: string): boolean =>
  (a.match(/[a-zA-Z]\d*/g) ?? []).some((letter) => b.match(/[a-zA-Z]\d*/g)?.includes(letter));

export function trialCase(plants: PlantValue[], asked: Asked): object {
  const ours = compareVarieties(plants, asked.check ? [asked.check] : []);
  const plots = plotMeans(plants);
  const model = fitTrial(plots);
  if (typeof model === 'string' || !ours.variances) throw new Error(ours.meansOnly ?? '');
  const { error, estimates, anova } = model;
  const { variety, interaction, residual } = ours.variances;
  const pairs = [...estimates].flatMap(([a, first]) =>
    [...estimates]
      .filter(([b]) => b !== a)
      .map(([b, second]) => ({
        a,
        b,
        diff: first.blue - second.blue,
        sed: Math.sqrt(error.ms * varianceOfDifference(first, second)),
      })),
  );
  const seds = pairs.map(({ sed }) => sed);
  const rowOf = (name: string) => ours.varieties.find((row) => row.name === name);
  const apart = (field: 'letters' | 'lettersLsd'): number =>
    pairs.filter(({ a, b }) => !share(rowOf(a)?.[field] ?? '', rowOf(b)?.[field] ?? '')).length / 2;
  // Letters are right if the same pairs share one, however they are spelled.
  const lettersFor = (
    name: string,
    field: 'letters' | 'lettersLsd',
    theirs: 'letters_tukey' | 'letters_lsd',
  ): string | null | undefined => {
    const wanted = asked.means?.find(({ gen }) => gen === name)?.[theirs];
    const isSame = asked.means?.every(
      (other) =>
        share(wanted ?? '', other[theirs] ?? '') === share(rowOf(name)?.[field] ?? '', rowOf(other.gen)?.[field] ?? ''),
    );
    return isSame ? wanted : `(${rowOf(name)?.[field]})`;
  };
  const ofPlants = fitMixed(
    plants.map((plant) => ({ ...plant, environment: plant.plot })),
    plants.length > plots.length,
  ).variances;
  return {
    n_units: plots.length,
    grand_mean: ours.grandMean,
    cv_pct: ours.cvPct,
    anova_sequential: anova.map((row, index) => ({ ...row, F: row.f, term: asked.anova_sequential.at(index)?.term })),
    gen_against_interaction: { F: (anova.find(({ term }) => term === 'variety')?.ms ?? NaN) / error.ms, p: ours.p },
    lsd_05: ours.lsd,
    lsd_01: ours.lsd && criticalT(error.df, 0.01) * seds[0],
    hsd_05: ours.hsd,
    sed_min: Math.min(...seds),
    sed_max: Math.max(...seds),
    variance_reml: { gen: variety, 'gen:loc': interaction, 'gen:env': interaction, Residual: residual },
    h2_plot: ours.h2Plot,
    h2_standard: ours.h2,
    h2_cullis: ours.h2Cullis,
    h2_piepho: variety / (variety + mean(seds.map((sed) => sed ** 2)) / 2),
    pairs_total: pairs.length / 2,
    pairs_significant_lsd: apart('lettersLsd'),
    pairs_significant_tukey: apart('letters'),
    means: asked.means?.map(({ gen }) => {
      const row = rowOf(gen);
      return {
        ...row,
        gen,
        n: row?.plots,
        raw_mean: row?.rawMean,
        blup_effect: row?.blup,
        pct_vs_check: row?.pctVsChecks,
        letters_lsd: lettersFor(gen, 'lettersLsd', 'letters_lsd'),
        letters_tukey: lettersFor(gen, 'letters', 'letters_tukey'),
      };
    }),
    pairs: asked.pairs?.flatMap(({ a, b }) =>
      pairs
        .filter((pair) => pair.a === a && pair.b === b)
        .map((pair) => {
          const t = Math.abs(pair.diff) / pair.sed;
          return { ...pair, p_lsd: pOfT(t, error.df), p_tukey: pOfRange(Math.SQRT2 * t, estimates.size, error.df) };
        }),
    ),
    plant_level: {
      variance_reml: { 'block:gen': ofPlants.interaction, gen: ofPlants.variety, Residual: ofPlants.residual },
    },
  };
}

export function agreementCase(rows: Row[], repeats: number): object {
  const [reference, test] = ['wright', 'mini'].map((meter) =>
    rows.map((row) => [1, 2].slice(0, repeats).map((repeat) => Number(row[meter + repeat]))),
  );
  const ours = agreement(reference.map((ruler, index) => ({ ruler, photo: mean(test[index]) })));
  const around = (middle: number | null, margin: number | null): number[] =>
    [-1, 1].map((side) => (middle ?? NaN) + side * (margin ?? NaN));
  const worst = (scaleOf: (index: number) => number): number =>
    Number(
      rows[leastBy([...rows.keys()], (index) => -Math.abs(mean(test[index]) - mean(reference[index])) / scaleOf(index))]
        .subject,
    );
  const single = singleReadingDeviation(ours.sd ?? NaN, reference, test);
  return {
    ...ours,
    bias_ci95: around(ours.bias, ours.biasMargin),
    sd_diff: ours.sd,
    limits: [ours.lowerLimit, ours.upperLimit],
    lower_limit_ci95: around(ours.lowerLimit, ours.limitMargin),
    upper_limit_ci95: around(ours.upperLimit, ours.limitMargin),
    max_abs_error: ours.hae,
    max_abs_subject: worst(() => 1),
    mre_pct: ours.mrePct,
    max_rel_error_pct: ours.hrePct,
    max_rel_subject: worst((index) => mean(reference[index])),
    pearson_r: Math.sqrt(ours.r2 ?? NaN),
    r2_regression: ours.r2,
    r2_identity: ours.r2Identity,
    ccc_ci95: [ours.cccLow, ours.cccHigh],
    trend_slope: ours.trendSlope,
    trend_p: ours.trendP,
    sw_reference: ours.rulerSw,
    sw_test: withinDeviation(test),
    repeatability_reference: ours.rulerRepeatability,
    repeatability_test: 1.96 * Math.SQRT2 * withinDeviation(test),
    sd_single_readings: single,
    limits_single_readings: around(ours.bias, 1.96 * single),
  };
}
