import { leastBy } from '../numbers';
import type { Random } from '../random';
import { MAIN, type Joining, type StemCosts } from './stem-costs';

const STRAY = -1;
const MOST_PASSES = 8;
/** Several times what a large plant takes. It bounds the time spent on labels that are no plant. */
const MOST_ATTEMPTS = 12_000;
/** For a branch with no node to join: dear, yet finite, so that the search can work its way out. */
const ADRIFT = 60;

/** The most that shaking adds to the cost of a place. */
const SHAKE = 6;

/** Gives every node to one stem, or leaves it out, by trying small changes until none lowers the total cost. */
export class StemSearch {
  cost = Infinity;
  private attempts = 0;
  /** By the number of stems: the least that any skeleton tried has cost. */
  readonly leastCosts = new Map<number, number>();
  private readonly stems: number[][];
  private readonly joinings: Joining[][];
  private readonly owners: Int32Array;

  /** With `random`, the first guess is shaken, so that the search may end somewhere better. */
  constructor(
    readonly costs: StemCosts,
    random?: Random,
  ) {
    this.stems = costs.slots.map(() => []);
    this.owners = new Int32Array(costs.count).fill(STRAY);
    this.growFromBase(random);
    this.joinings = this.stems.map((stem, slot) => costs.joinings(slot, stem));
    this.cost = this.total();
    for (let pass = 0, before = Infinity; pass < MOST_PASSES && this.cost < before; pass++) {
      before = this.cost;
      for (let node = 0; node < costs.count; node++) this.improveAt(node);
      this.exchangeBoxes();
    }
  }

  /** Each stem's slot and nodes: the main stem first, and every branch after its parent and from its junction. */
  result(): { slot: number; nodes: number[] }[] {
    const found = [{ slot: MAIN, nodes: this.stems[MAIN] }];
    const junctions = this.stems.map((stem, slot) => (stem.length > 0 ? this.bestJoining(slot)?.junction : undefined));
    for (const parent of found) {
      for (const junction of this.stems[parent.slot]) {
        for (const slot of this.stems.keys())
          if (junctions[slot] === junction) found.push({ slot, nodes: [junction, ...this.stems[slot]] });
      }
    }
    return found;
  }

  private stemCount(): number {
    let count = 0;
    for (const stem of this.stems) if (stem.length > 0) count++;
    return count;
  }

  /** A first guess: outwards from the base, each node takes the cheapest place open to it. */
  private growFromBase(random?: Random): void {
    const { costs, stems } = this;
    const order = [...costs.fromBase.keys()].sort((a, b) => costs.fromBase[a] - costs.fromBase[b]);
    order.forEach((node, rank) => {
      const slot = leastBy(rank === 0 ? [MAIN] : this.slotsInPlay(), (each) => {
        if (each !== MAIN && !costs.mayHold(each, node)) return Infinity;
        const growth = costs.growth(each, stems[each], stems[each].length, node) + (random?.between(0, SHAKE) ?? 0);
        if (stems[each].length > 0 || each === MAIN) return growth;
        const opening =
          costs.junctionsFor(each, node).find(({ junction }) => this.owners[junction] !== STRAY)?.cost ?? ADRIFT;
        return growth + opening + (costs.slots[each] ? 0 : costs.weights.branchWithoutBox);
      });
      stems[slot].push(node);
      this.owners[node] = slot;
    });
  }

  /** Empty slots without a box are all alike, so one stands for them. */
  private slotsInPlay(): number[] {
    const isSpare = (slot: number): boolean =>
      slot !== MAIN && !this.costs.slots[slot] && this.stems[slot].length === 0;
    const slots = [...this.stems.keys()];
    const firstSpare = slots.find(isSpare);
    return slots.filter((slot) => slot === firstSpare || !isSpare(slot));
  }

  /** A branch may join only the main stem or a branch that starts nearer the base, which keeps the whole a tree. */
  private bestJoining(slot: number): Joining | undefined {
    const { fromBase, weights } = this.costs;
    let best: Joining | undefined;
    let least = Infinity;
    for (const joining of this.joinings[slot]) {
      const parent = joining.junction < 0 ? MAIN : this.owners[joining.junction];
      if (parent === STRAY || (parent !== MAIN && fromBase[this.stems[parent][0]] >= fromBase[this.stems[slot][0]]))
        continue;
      const cost = joining.cost + (parent === MAIN ? 0 : weights.branchOnBranch);
      if (best && cost >= least) continue;
      best = parent === MAIN ? joining : { junction: joining.junction, cost };
      least = cost;
    }
    return best;
  }

  private total(): number {
    let total = 0;
    for (let slot = 0; slot < this.stems.length; slot++) total += this.bestJoining(slot)?.cost ?? ADRIFT;
    return total;
  }

  /** The stray nodes' "slot" holds no stem. */
  private install(slot: number, stem: number[]): void {
    if (slot === STRAY) return;
    for (const node of this.stems[slot]) if (this.owners[node] === slot) this.owners[node] = STRAY;
    for (const node of stem) this.owners[node] = slot;
    this.stems[slot] = stem;
    this.joinings[slot] = this.costs.joinings(slot, stem);
  }

  /** Gives one slot, or two, new nodes, and keeps them if that lowers the cost. */
  private attempt(slot: number, stem: number[], otherSlot = STRAY, otherStem = stem): boolean {
    if (++this.attempts > MOST_ATTEMPTS) return false;
    const old = slot === STRAY ? stem : this.stems[slot];
    const otherOld = otherSlot === STRAY ? stem : this.stems[otherSlot];
    this.install(slot, stem);
    this.install(otherSlot, otherStem);
    const cost = this.total();
    const count = this.stemCount();
    if (cost <= (this.leastCosts.get(count) ?? Infinity)) this.leastCosts.set(count, cost);
    if (cost < this.cost - 1e-9) {
      this.cost = cost;
      return true;
    }
    this.install(slot, old);
    this.install(otherSlot, otherOld);
    return false;
  }

  private placeOf(node: number): { slot: number; stem: number[]; at: number } {
    const slot = this.owners[node];
    const stem = slot === STRAY ? [node] : this.stems[slot];
    return { slot, stem, at: stem.indexOf(node) };
  }

  private improveAt(node: number): void {
    for (const other of this.costs.neighbours[node]) this.improveBeside(node, other);
    const { slot, stem, at } = this.placeOf(node);
    const [without, head, tail] = [stem.toSpliced(at, 1), stem.slice(0, at), stem.slice(at)];
    for (const target of [STRAY, ...this.slotsInPlay().filter((each) => this.stems[each].length === 0)]) {
      if (target === slot || (target !== STRAY && !this.costs.mayHold(target, node))) continue;
      if (this.attempt(slot, without, target, [node])) return;
      if (tail.length > 1 && this.attempt(slot, head, target, tail)) return;
      if (at > 0 && tail.length > 1 && this.attempt(slot, tail, target, head)) return;
    }
  }

  /** Tries the ways of making `node` follow, precede or replace `other`. */
  private improveBeside(node: number, other: number): boolean {
    const [from, to] = [this.placeOf(node), this.placeOf(other)];
    if (to.slot === STRAY || !this.costs.mayHold(to.slot, node)) return false;
    const mayFollow = this.costs.mayLink(other, node);
    const without = from.stem.toSpliced(from.at, 1);
    if (from.slot === to.slot) {
      if (!mayFollow || Math.abs(from.at - to.at) > 2 || from.at === to.at + 1) return false;
      return this.attempt(from.slot, without.toSpliced(without.indexOf(other) + 1, 0, node));
    }
    const after = to.at + 1;
    const isFurtherOut = this.costs.fromBase[node] > this.costs.fromBase[other];
    const fitsBeside = isFurtherOut ? mayFollow : this.costs.mayLink(node, other);
    const fitsInstead = to.at === 0 || this.costs.mayLink(to.stem[to.at - 1], node);
    return (
      (fitsBeside &&
        this.attempt(from.slot, without, to.slot, to.stem.toSpliced(isFurtherOut ? after : to.at, 0, node))) ||
      (fitsInstead && this.attempt(from.slot, from.stem.with(from.at, other), to.slot, to.stem.with(to.at, node))) ||
      (mayFollow &&
        this.attempt(
          from.slot,
          from.stem.slice(0, from.at).concat(to.stem.slice(after)),
          to.slot,
          to.stem.slice(0, after).concat(from.stem.slice(from.at)),
        ))
    );
  }

  private exchangeBoxes(): void {
    const slots = this.slotsInPlay().filter((slot) => slot !== MAIN);
    for (const a of slots) {
      for (const b of slots) if (a < b && this.costs.slots[a]) this.attempt(a, this.stems[b], b, this.stems[a]);
    }
  }
}
