import type { Belief, Detection } from '../detection';
import { centreOf, distanceOutside, toBoxFrame } from '../geometry/box';
import { distance, headingDeg, turnDeg, type Point } from '../geometry/point';
import { linkChances } from './link-chances';
import { bareShare, type StemMap } from './stem-map';
import type { Weights } from './weights';

export const MAIN = 0;

/** One way for a branch to join the plant. The main stem has one, with no junction. */
export interface Joining {
  junction: number;
  cost: number;
}

/** The start of a stem, priced once: the search asks for the same starts, and the same stems, again and again. */
interface Prefix {
  cost: number;
  /** By the next node. */
  longer: (Prefix | undefined)[];
  /** Of the stem that ends here. */
  joinings?: Joining[];
}

/** The usual internode, as a share of the plant's length. */
const MAIN_INTERNODE = 0.06;
const BRANCH_INTERNODE = 0.1;
/** What a link costs for each plant's length of it that crosses bare backdrop. */
const BARE_LINK = 100;
const UNTRIED_BARE_SHARE = 0.1;
const NEIGHBOURS = 7;
const JUNCTION_CHOICES = 8;
/** A link, a junction or a stem that costs this much more than a node's best is not worth trying. */
const HOPELESS = 4;

/** Grows like a square at first and then ever more slowly, so that one odd link cannot decide everything. */
const misfit = (miss: number, tolerance: number): number => Math.log(1 + (miss * miss) / (tolerance * tolerance));
/** A stem should end about one unit short of its box. */
const endMisfit = (gap: number, unit: number): number => misfit(Math.max(0, Math.abs(gap - unit) - unit / 2), unit);
const surprise = (belief: number): number => -Math.log(0.01 + 0.99 * belief);

/**
 * Prices stems. Nodes are numbers; a stem lives in a slot, which is its box or, past the boxes, no box.
 * All that depends on one node or one pair is worked out once, as the search asks for thousands of stems.
 */
export class StemCosts {
  readonly count: number;
  /** Each node's nearest others. */
  readonly neighbours: number[][];
  readonly fromBase: number[];
  readonly strayCosts: number[];
  /** By child and then parent, where the network gave any. */
  readonly linkChances: number[][] | undefined;
  /** By slot * count + node, as they are asked for. */
  private readonly openings = new Map<number, Joining[]>();
  /** By slot. */
  private readonly prefixes: Prefix[];
  private readonly leastLinkCosts: number[];
  private readonly leastMemberCosts: number[];
  /** By child * count + parent. */
  private readonly headings: Float64Array;
  private readonly logLengths: Float64Array;
  private readonly linkCosts: Float64Array;
  /** By slot and node. */
  private readonly inBox: Point[][];
  private readonly memberCosts: number[][];
  private readonly outsideCosts: number[][];

  constructor(
    readonly nodes: readonly Detection[],
    readonly slots: readonly (Detection | undefined)[],
    base: Point,
    private readonly lengthPx: number,
    readonly weights: Weights,
    /** The cotyledon node, if a person chose it. */
    private readonly chosenBase?: number,
    stemAt?: StemMap,
  ) {
    const points = nodes.map(centreOf);
    this.prefixes = slots.map(() => ({ cost: 0, longer: [], joinings: undefined }));
    const count = (this.count = nodes.length);
    this.fromBase = points.map((point) => distance(base, point) / lengthPx);
    this.headings = new Float64Array(count * count);
    this.logLengths = new Float64Array(count * count);
    this.linkCosts = new Float64Array(count * count);
    const chances = (this.linkChances = linkChances(nodes, lengthPx));
    points.forEach((child, index) => {
      const { hints } = nodes[index];
      const hinted = hints && {
        headingDeg: headingDeg(hints.parent, child),
        logLength: Math.log(distance(hints.parent, child) / lengthPx),
      };
      points.forEach((parent, other) => {
        const pair = index * count + other;
        const length = Math.max(distance(parent, child) / lengthPx, 1e-3);
        this.headings[pair] = headingDeg(parent, child);
        this.logLengths[pair] = Math.log(length);
        this.linkCosts[pair] =
          weights.backwards * (1 - (this.fromBase[index] - this.fromBase[other]) / length) + (length / 0.3) ** 4;
        if (chances) this.linkCosts[pair] += weights.hintLink * surprise(chances[index][other]);
        if (!hinted) return;
        this.linkCosts[pair] +=
          weights.hintDirection * misfit(turnDeg(this.headings[pair], hinted.headingDeg), 10 + 0.3 / length);
        this.linkCosts[pair] += weights.hintLength * misfit(this.logLengths[pair] - hinted.logLength, 0.3);
      });
    });
    // Only for links that stand a chance, as there are so many pairs.
    if (stemAt)
      points.forEach((child, index) => {
        const costs = this.linkCosts.subarray(index * count, (index + 1) * count);
        const least = Math.min(...costs);
        for (const [other, parent] of points.entries())
          costs[other] +=
            BARE_LINK *
            (costs[other] < least + 3 * HOPELESS ? bareShare(stemAt, parent, child, lengthPx) : UNTRIED_BARE_SHARE);
      });
    const others = points.map((_, node) => [...points.keys()].filter((other) => other !== node));
    this.neighbours = others.map((rest, node) =>
      rest
        .toSorted((a, b) => this.logLengths[node * count + a] - this.logLengths[node * count + b])
        .slice(0, NEIGHBOURS),
    );
    this.leastLinkCosts = others.map((rest, node) =>
      Math.min(...rest.map((other) => this.linkCosts[node * count + other])),
    );
    this.strayCosts = nodes.map(({ score = 1 }) => weights.strayNode * (score - weights.evenScore));
    this.inBox = slots.map((box) => (box ? points.map((point) => toBoxFrame(box, point)) : []));
    this.outsideCosts = slots.map((box) =>
      points.map((point) => (box ? weights.outsideBox * misfit(distanceOutside(box, point), 0.012 * lengthPx) : 0)),
    );
    this.memberCosts = this.outsideCosts.map((costs, slot) =>
      costs.map(
        (cost, node) =>
          cost +
          weights.hintMainStem * this.beliefCost(node, 'onMainStem', slot === MAIN) +
          weights.hintTip * this.beliefCost(node, 'tip', false),
      ),
    );
    this.leastMemberCosts = points.map((_, node) => Math.min(...this.memberCosts.map((costs) => costs[node])));
  }

  mayHold(slot: number, node: number): boolean {
    return this.memberCosts[slot][node] < this.leastMemberCosts[node] + 2 * HOPELESS;
  }

  mayLink(parent: number, child: number): boolean {
    return this.linkCosts[child * this.count + parent] < this.leastLinkCosts[child] + HOPELESS / 2;
  }

  private beliefCost(node: number, belief: Belief, holds: boolean): number {
    const { hints } = this.nodes[node];
    return hints ? surprise(holds ? hints[belief] : 1 - hints[belief]) : 0;
  }

  private link(slot: number, parent: number, child: number): number {
    const pair = child * this.count + parent;
    const usual = Math.log(slot === MAIN ? MAIN_INTERNODE : BRANCH_INTERNODE);
    return this.linkCosts[pair] + (this.weights.spacing * (this.logLengths[pair] - usual) ** 2) / 0.5;
  }

  private bend(slot: number, first: number, second: number, third: number): number {
    const lower = second * this.count + first;
    const upper = third * this.count + second;
    const turn = turnDeg(this.headings[lower], this.headings[upper]);
    const weight = slot === MAIN ? this.weights.mainBend : this.weights.branchBend;
    return (
      weight * (misfit(turn, 14) + (turn / 70) ** 2) +
      this.weights.rhythm * misfit(this.logLengths[upper] - this.logLengths[lower], 0.45)
    );
  }

  /** Of putting `node` after the first `length` nodes of a stem. */
  growth(slot: number, stem: readonly number[], length: number, node: number): number {
    const member = this.memberCosts[slot][node];
    if (length === 0) return member;
    return (
      member +
      this.link(slot, stem[length - 1], node) +
      (length > 1 ? this.bend(slot, stem[length - 2], stem[length - 1], node) : 0)
    );
  }

  /** How badly a stem that starts at `first` fills its box. */
  private boxMisfit(slot: number, first: number, stem: readonly number[]): number {
    const box = this.slots[slot];
    if (!box) return slot === MAIN ? 0 : this.weights.branchWithoutBox;
    const places = this.inBox[slot];
    const start = places[first];
    const end = places[stem[stem.length - 1]];
    let top = start[1];
    let bottom = top;
    for (const node of stem) {
      top = Math.min(top, places[node][1]);
      bottom = Math.max(bottom, places[node][1]);
    }
    const unit = 0.02 * this.lengthPx;
    const ends =
      endMisfit(box.w / 2 + Math.min(start[0], end[0]), unit) + endMisfit(box.w / 2 - Math.max(start[0], end[0]), unit);
    const axis =
      misfit(start[1] - end[1], unit / 2) + misfit(top + bottom, unit) + misfit(box.h - (bottom - top), 3 * unit);
    return this.weights.boxEnds * ends + this.weights.boxAxis * axis;
  }

  /** The likely junctions for a branch whose first node is `first`, with the cost of that first link, cheapest first. */
  junctionsFor(slot: number, first: number): Joining[] {
    const known = this.openings.get(slot * this.count + first);
    if (known) return known;
    const { hintJunction, highJunction } = this.weights;
    const costAt = (junction: number): number =>
      this.link(slot, junction, first) +
      this.outsideCosts[slot][junction] / 2 +
      highJunction * this.fromBase[junction] ** 2 +
      hintJunction * this.beliefCost(junction, 'junction', true);
    const all = [...this.nodes.keys()]
      .filter((junction) => junction !== first)
      .map((junction) => ({ junction, cost: costAt(junction) }))
      .sort((a, b) => a.cost - b.cost);
    const likely = all.slice(0, JUNCTION_CHOICES).filter(({ cost }, rank) => rank < 3 || cost < all[0].cost + HOPELESS);
    this.openings.set(slot * this.count + first, likely);
    return likely;
  }

  /** The whole cost of a stem for each way that it could join the plant, less what leaving its nodes out would cost. */
  joinings(slot: number, stem: readonly number[]): Joining[] {
    let prefix = this.prefixes[slot];
    for (let index = 0; index < stem.length; index++) {
      const node = stem[index];
      prefix = prefix.longer[node] ??= {
        cost: prefix.cost + (this.growth(slot, stem, index, node) - this.strayCosts[node]),
        longer: new Array<undefined>(this.count),
        joinings: undefined,
      };
    }
    return (prefix.joinings ??= this.priced(slot, stem, prefix.cost));
  }

  private priced(slot: number, stem: readonly number[], growthCost: number): Joining[] {
    const { weights } = this;
    const box = this.slots[slot];
    if (stem.length === 0)
      return [{ junction: -1, cost: slot === MAIN ? Infinity : box ? weights.emptyBox * (box.score ?? 1) : 0 }];
    const [first, tip] = [stem[0], stem[stem.length - 1]];
    let cost = growthCost + weights.hintTip * (this.beliefCost(tip, 'tip', true) - this.beliefCost(tip, 'tip', false));
    if (slot === MAIN) {
      if (this.chosenBase !== undefined && first !== this.chosenBase) cost = Infinity;
      return [
        {
          junction: -1,
          cost: cost + this.boxMisfit(slot, first, stem) + weights.hintBase * this.beliefCost(first, 'base', true),
        },
      ];
    }
    return this.junctionsFor(slot, first).map(({ junction, cost: opening }) => {
      const bend = stem.length > 1 ? this.bend(slot, junction, first, stem[1]) / 2 : 0;
      return {
        junction,
        cost: cost + bend + opening + this.boxMisfit(slot, junction, stem),
      };
    });
  }
}
