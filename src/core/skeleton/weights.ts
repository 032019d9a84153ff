import type { Detection } from '../detection';

/** What each fault of a skeleton costs, in rough units of log-likelihood. */
export interface Weights {
  /** An internode far from the usual share of the plant's length. */
  spacing: number;
  /** An internode unlike the one before it. */
  rhythm: number;
  mainBend: number;
  branchBend: number;
  /** A link that does not lead away from the base. */
  backwards: number;
  outsideBox: number;
  /** A stem that stops short of its box's ends. */
  boxEnds: number;
  /** A stem that does not lie along its box, or is off its middle. */
  boxAxis: number;
  emptyBox: number;
  branchWithoutBox: number;
  branchOnBranch: number;
  /** A junction high on the plant. */
  highJunction: number;
  /** Leaving a node out, for each unit of score above `evenScore`. */
  strayNode: number;
  evenScore: number;
  hintLink: number;
  hintDirection: number;
  hintLength: number;
  hintBase: number;
  hintMainStem: number;
  hintTip: number;
  hintJunction: number;
}

/** A person's boxes and points are taken as true; only their joining is in doubt. */
const LABEL_WEIGHTS: Weights = {
  spacing: 0.6,
  rhythm: 0.6,
  mainBend: 0.6,
  branchBend: 0.8,
  backwards: 1,
  outsideBox: 3,
  boxEnds: 2,
  boxAxis: 0.7,
  emptyBox: 14,
  branchWithoutBox: 14,
  branchOnBranch: 4,
  highJunction: 3,
  strayNode: 22,
  evenScore: 0,
  hintLink: 0,
  hintDirection: 0,
  hintLength: 0,
  hintBase: 0,
  hintMainStem: 0,
  hintTip: 0,
  hintJunction: 0,
};

/** A network's boxes are rough and some of its nodes are false, but each node comes with hints and likely parents. */
const NETWORK_WEIGHTS: Weights = {
  spacing: 0.2,
  rhythm: 0.5,
  mainBend: 0.4,
  branchBend: 0.3,
  backwards: 0.6,
  outsideBox: 0.1,
  boxEnds: 0.2,
  boxAxis: 0.1,
  emptyBox: 2,
  branchWithoutBox: 3,
  branchOnBranch: 3,
  highJunction: 2,
  strayNode: 12,
  evenScore: 0.27,
  hintLink: 1,
  hintDirection: 0.7,
  hintLength: 0.5,
  hintBase: 1,
  hintMainStem: 1.1,
  hintTip: 0.5,
  hintJunction: 0.5,
};

export const weightsFor = (node: Detection): Weights => (node.hints ? NETWORK_WEIGHTS : LABEL_WEIGHTS);
