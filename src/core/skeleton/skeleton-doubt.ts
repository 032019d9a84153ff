import type { Detection } from '../detection';
import { mean, round, sum } from '../numbers';
import type { BuiltSkeleton } from './build-skeleton';

/** Log-odds for each unit of a sign, from a logistic regression on the real and the drawn validation plants. */
const ODDS = { margin: -0.34, junctionGap: 2, meanScore: -2, always: 1.33 };
/** A rival this much dearer is as good as none. */
const WIDEST_MARGIN = 12;

/** The chance that the height is over 5% off or the branch count wrong. Nothing, for nodes that no model found. */
export function skeletonDoubt(
  { stems, branchMargin }: Pick<BuiltSkeleton, 'stems' | 'branchMargin'>,
  nodes: readonly Detection[],
): number | undefined {
  if (!nodes[0].hints) return undefined;
  const junctionsSeen = sum(nodes.map(({ score = 1, hints }) => score * (hints?.junction ?? 0)));
  const logOdds =
    ODDS.always +
    ODDS.margin * Math.min(WIDEST_MARGIN, branchMargin) +
    ODDS.junctionGap * Math.abs(junctionsSeen - (stems.length - 1)) +
    ODDS.meanScore * mean(nodes.map(({ score = 1 }) => score));
  return round(1 / (1 + Math.exp(-logOdds)), 3);
}
