import { FIGURES, headlineOf, type FigureName } from '../scoring/model-figures';
import { timeLeft } from '../time-left';
import { t } from '../translate';
import type { ModelComparison, TrainingStatus } from './catalogue';

export function trainingFacts({ phase, done, secondsLeft, device, losses, scores }: TrainingStatus): string[] {
  if (phase === 'preparing' || phase === 'comparing') return [];
  const [loss, score] = [losses, scores].map((trace) => trace.at(-1)?.[1].toFixed(3));
  return [
    `${Math.floor(100 * done)}%`,
    secondsLeft !== null && timeLeft(secondsLeft),
    loss && t('models.training.loss', { value: loss }),
    score && t('models.training.score', { value: score }),
    device && t(device === 'cpu' ? 'models.training.onCpu' : 'models.training.onGpu'),
  ].filter((fact) => typeof fact === 'string');
}

export interface FigureRow {
  name: string;
  old: string;
  value: string;
  verdict: 'better' | 'worse' | 'same';
}

export function comparisonRows({ old, figures }: ModelComparison): FigureRow[] {
  return (Object.keys(FIGURES) as FigureName[]).flatMap((name) => {
    const [before, value] = [old?.figures[name], figures[name]];
    if (typeof value !== 'number') return [];
    const text = (figure: number): string => figure.toFixed(FIGURES[name] ? 3 : 1);
    const isSame = typeof before !== 'number' || text(before) === text(value);
    return {
      name: t(`models.figures.${name}`),
      old: typeof before === 'number' ? text(before) : '–',
      value: text(value),
      verdict: isSame ? 'same' : value > before === FIGURES[name] ? 'better' : 'worse',
    };
  });
}

export const isImprovement = ({ old, figures }: ModelComparison): boolean =>
  headlineOf(figures) > headlineOf(old?.figures ?? {});

/** A difference between models on fewer photos than this may well be chance. */
const ENOUGH_PHOTOS = 10;

export function comparisonVerdict(comparison: ModelComparison): string {
  const { old, photos: count } = comparison;
  const verdict = !old ? 'alone' : isImprovement(comparison) ? 'better' : 'notBetter';
  return [
    t(`${comparison.isLeftOut ? 'teach' : 'models'}.comparison.${verdict}`, { count, name: old?.name }),
    ...(count < ENOUGH_PHOTOS ? [t('models.comparison.few')] : []),
  ].join(' ');
}
