import type { Belief, Detection } from '../detection';
import { lastOf } from '../geometry/path';
import type { Point } from '../geometry/point';
import { round, sum } from '../numbers';
import type { BuiltSkeleton } from './build-skeleton';

/** Log-odds for each unit of a sign, from a logistic regression on the real and the drawn validation plants. */
const ODDS = { margin: -0.3, tipSpread: 1, junctionGap: 1.5, weakestTip: -1, base: -0.5, always: -0.5 };
/** A rival this much dearer is as good as none. */
const WIDEST_MARGIN = 12;

/** The chance that the height is over 5% off or the branch count wrong. Nothing, for a model with no node graph. */
export function skeletonDoubt(
  { stems, branchMargin }: Pick<BuiltSkeleton, 'stems' | 'branchMargin'>,
  nodes: readonly Detection[],
): number | undefined {
  if (!nodes[0].hints?.links.length) return undefined;
  const chances = (belief: Belief): number[] => nodes.map(({ score = 1, hints }) => score * (hints?.[belief] ?? 0));
  const numberOf = ([x, y]: Point): number => nodes.findIndex(({ cx, cy }) => cx === x && cy === y);
  const tips = chances('tip');
  const logOdds =
    ODDS.always +
    ODDS.margin * Math.min(WIDEST_MARGIN, branchMargin) +
    ODDS.tipSpread * Math.sqrt(sum(tips.map((chance) => chance * (1 - chance)))) +
    ODDS.junctionGap * Math.abs(sum(chances('junction')) - (stems.length - 1)) +
    ODDS.weakestTip * Math.min(...stems.map((stem) => tips[numberOf(lastOf(stem))])) +
    ODDS.base * chances('base')[numberOf(stems[0][0])];
  return round(1 / (1 + Math.exp(-logOdds)), 3);
}
