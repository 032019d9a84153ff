import { group } from 'd3-array';
import { CholeskyDecomposition, inverse, Matrix } from 'ml-matrix';
import { groupsOf, mean, sum } from '../numbers';

/** One experimental unit. A block's name is unique over environments. */
export interface Unit {
  environment: string;
  block: string;
  variety: string;
  value: number;
}

/** An adjusted mean. In units of the error variance, it covaries with another by the product of their `shared`, and varies by `own` more. */
export interface Estimate {
  blue: number;
  own: number;
  shared: number[];
}

export interface BlockFit {
  estimates: Map<string, Estimate>;
  residualSs: number;
  residualDf: number;
}

export const numbered = (names: readonly string[]): Map<string, number> =>
  new Map([...new Set(names)].map((name, index) => [name, index]));

/** Whether every block can be reached from every other through varieties that they share. */
function isConnected(units: readonly Unit[]): boolean {
  const [byBlock, byVariety] = [group(units, ({ block }) => block), group(units, ({ variety }) => variety)];
  const reached = new Set([units[0].block]);
  for (const block of reached)
    for (const { variety } of byBlock.get(block) ?? [])
      for (const unit of byVariety.get(variety) ?? []) reached.add(unit.block);
  return reached.size === byBlock.size;
}

/**
 * Least squares for `value ~ block + variety`, or nothing if the design is disconnected. Varieties are absorbed, so the only
 * matrix has a row for each block, however many varieties there are.
 */
export function fitBlocks(units: readonly Unit[]): BlockFit | undefined {
  if (!isConnected(units)) return undefined;
  const blocks = numbered(units.map(({ block }) => block));
  const at = ({ block }: Unit): number => blocks.get(block) ?? 0;
  const varieties = groupsOf(units, ({ variety }) => variety);
  // Adding a constant to every entry fixes the effects' sum at zero, and changes no contrast.
  const information = Matrix.ones(blocks.size, blocks.size);
  const adjustedTotals = Array<number>(blocks.size).fill(0);
  for (const plots of varieties) {
    const middle = mean(plots.map(({ value }) => value));
    for (const plot of plots) {
      adjustedTotals[at(plot)] += plot.value - middle;
      for (const other of plots)
        information.set(
          at(plot),
          at(other),
          information.get(at(plot), at(other)) + Number(plot === other) - 1 / plots.length,
        );
    }
  }
  const cholesky = new CholeskyDecomposition(information.clone().add(information.transpose()).div(2));
  const effects = cholesky.solve(Matrix.columnVector(adjustedTotals)).to1DArray();
  const whitening = inverse(cholesky.lowerTriangularMatrix).to2DArray();
  let residualSs = 0;
  const estimates = varieties.map((plots): [string, Estimate] => {
    const corrected = plots.map((plot) => plot.value - effects[at(plot)]);
    const blue = mean(corrected);
    residualSs += sum(corrected.map((value) => (value - blue) ** 2));
    const shared = whitening.map((row) => mean(row) - mean(plots.map((plot) => row[at(plot)])));
    return [plots[0].variety, { blue, own: 1 / plots.length, shared }];
  });
  return { estimates: new Map(estimates), residualSs, residualDf: units.length - varieties.length - blocks.size + 1 };
}

/** In units of the error variance. With one estimate, that of the estimate itself. */
export function varianceOfDifference(a: Estimate, b?: Estimate): number {
  let total = a.own + (b?.own ?? 0);
  for (let index = 0; index < a.shared.length; index++) total += (a.shared[index] - (b?.shared[index] ?? 0)) ** 2;
  return total;
}

/** The equal-weight average of estimates from independent fits. */
export function averaged(estimates: readonly Estimate[]): Estimate {
  const { length } = estimates;
  return {
    blue: mean(estimates.map(({ blue }) => blue)),
    own: sum(estimates.map(({ own }) => own)) / length ** 2,
    shared: estimates.flatMap(({ shared }) => shared.map((value) => value / length)),
  };
}
