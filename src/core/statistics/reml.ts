import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { groupsOf, mean, sum } from '../numbers';
import { numbered, type Unit } from './block-model';

export interface Variances {
  variety: number;
  /** Of varieties within environments. Zero where it was not fitted. */
  interaction: number;
  residual: number;
}

export interface MixedFit {
  variances: Variances;
  /** Without the interaction only: each variety's predicted effect, and Cullis's heritability. */
  blups?: Map<string, number>;
  h2Cullis?: number;
}

/** Sums over some units, sparse: by block the count, and in the last column the values. */
type Totals = Map<number, number>;

const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** The variance ratio at which `cost` is least, searched as a share between 0 and 1. */
function bestRatio(cost: (ratio: number) => number): number {
  const ratioOf = (share: number): number => (share / (1 - share)) ** 2;
  let [low, high] = [0, 1];
  let [left, right] = [1 - GOLDEN, GOLDEN];
  let [atLeft, atRight] = [cost(ratioOf(left)), cost(ratioOf(right))];
  while (high - low > 1e-6) {
    if (atLeft <= atRight) {
      [high, right, atRight] = [right, left, atLeft];
      left = high - GOLDEN * (high - low);
      atLeft = cost(ratioOf(left));
    } else {
      [low, left, atLeft] = [left, right, atRight];
      right = low + GOLDEN * (high - low);
      atRight = cost(ratioOf(right));
    }
  }
  return low === 0 ? 0 : ratioOf(left);
}

/**
 * REML for `value ~ block + (1|variety)`, plus `(1|variety:environment)` if asked. The covariance is nested within
 * varieties, so its inverse has a closed form, and each evaluation is one pass over the units.
 */
export function fitMixed(units: readonly Unit[], withInteraction: boolean): MixedFit {
  const blocks = numbered(units.map(({ block }) => block));
  const last = blocks.size;
  const middle = mean(units.map(({ value }) => value));
  const totalsOf = (some: readonly Unit[]): Totals => {
    const totals: Totals = new Map([[last, sum(some.map(({ value }) => value - middle))]]);
    for (const column of some.map(({ block }) => blocks.get(block) ?? 0))
      totals.set(column, (totals.get(column) ?? 0) + 1);
    return totals;
  };
  const addOuter = (into: Float64Array, entries: readonly (readonly [number, number])[], weight: number): void => {
    for (const [row, a] of entries)
      for (const [column, b] of entries) into[row * (last + 1) + column] += weight * (a * b);
  };
  const plain = new Float64Array((last + 1) ** 2);
  for (const unit of units) addOuter(plain, [...totalsOf([unit])], 1);
  const varieties = groupsOf(units, ({ variety }) => variety).map((plots) => ({
    name: plots[0].variety,
    cells: groupsOf(plots, ({ environment }) => withInteraction && environment).map((cell) => ({
      count: cell.length,
      totals: [...totalsOf(cell)],
    })),
  }));

  // Without the interaction, varieties with as many plots weigh alike, so their products are summed once and for all.
  const alike = groupsOf(withInteraction ? [] : varieties, ({ cells }) => cells[0].count).map((same) => {
    const products = new Float64Array(plain.length);
    for (const { cells } of same) addOuter(products, cells[0].totals, 1);
    return { count: same[0].cells[0].count, members: same.length, products };
  });

  function profile(varietyRatio: number, cellRatio: number): { cost: number; residual: number; products: Matrix } {
    const flat = plain.slice();
    let logDeterminant = 0;
    for (const { count, members, products } of alike) {
      products.forEach((product, at) => (flat[at] -= (product * varietyRatio) / (1 + varietyRatio * count)));
      logDeterminant += members * Math.log(1 + varietyRatio * count);
    }
    for (const { cells } of withInteraction ? varieties : []) {
      const shrunk: [number, number][] = [];
      let weight = 0;
      for (const { count, totals } of cells) {
        const inflation = 1 + cellRatio * count;
        if (cellRatio > 0) addOuter(flat, totals, -cellRatio / inflation);
        for (const [column, total] of totals) shrunk.push([column, total / inflation]);
        weight += count / inflation;
        logDeterminant += Math.log(inflation);
      }
      addOuter(flat, shrunk, -varietyRatio / (1 + varietyRatio * weight));
      logDeterminant += Math.log(1 + varietyRatio * weight);
    }
    const products = Matrix.from1DArray(last + 1, last + 1, flat);
    products.add(products.transpose()).div(2);
    const roots = new CholeskyDecomposition(products).lowerTriangularMatrix.diag();
    const residual = roots[last] ** 2 / (units.length - last);
    const cost =
      logDeterminant + 2 * sum(roots.slice(0, last).map(Math.log)) + (units.length - last) * Math.log(residual);
    return { cost: Number.isFinite(cost) ? cost : Infinity, residual, products };
  }

  let [varietyRatio, cellRatio] = [0, 0];
  for (let round = 0, before = -1; round < 40 && Math.abs(cellRatio - before) > 1e-5 * cellRatio; round++) {
    before = cellRatio;
    varietyRatio = bestRatio((ratio) => profile(ratio, cellRatio).cost);
    if (withInteraction) cellRatio = bestRatio((ratio) => profile(varietyRatio, ratio).cost);
  }
  if (withInteraction) varietyRatio = bestRatio((ratio) => profile(ratio, cellRatio).cost);
  const { residual, products } = profile(varietyRatio, cellRatio);
  const variances = { variety: varietyRatio * residual, interaction: cellRatio * residual, residual };
  if (withInteraction) return { variances };

  const solved = new CholeskyDecomposition(products.subMatrix(0, last - 1, 0, last - 1)).solve(Matrix.eye(last));
  const effects = [
    ...solved
      .mmul(products.subMatrix(0, last - 1, last, last))
      .to1DArray()
      .map((effect) => -effect),
    1,
  ];
  const quadratic = (entries: [number, number][]): number =>
    sum(entries.flatMap(([row, a]) => entries.map(([column, b]) => a * b * solved.get(row, column))));
  const predicted = varieties.map(({ name, cells: [{ count, totals }] }) => {
    const shrinkage = varietyRatio / (1 + varietyRatio * count);
    const inBlocks = totals
      .filter(([column]) => column < last)
      .map(([column, total]): [number, number] => [column, total * shrinkage]);
    return {
      name,
      shrinkage,
      inBlocks,
      blup: shrinkage * sum(totals.map(([column, total]) => total * effects[column])),
    };
  });
  // The mean prediction-error variance of a difference follows from the trace and the sum of their covariance matrix.
  const own = sum(predicted.map(({ shrinkage }) => shrinkage));
  const pooled = groupsOf(
    predicted.flatMap(({ inBlocks }) => inBlocks),
    ([column]) => column,
  ).map((same): [number, number] => [same[0][0], sum(same.map(([, value]) => value))]);
  const spread =
    own + sum(predicted.map(({ inBlocks }) => quadratic(inBlocks))) - (own + quadratic(pooled)) / predicted.length;
  return {
    variances,
    blups: new Map(predicted.map(({ name, blup }) => [name, blup])),
    h2Cullis: varietyRatio > 0 ? 1 - spread / (predicted.length - 1) / varietyRatio : 0,
  };
}
