import { headingDeg, step, type Point } from '#core/geometry/point';
import type { Random } from '#core/random';

/** What a variety and its season decide about a plant. */
export interface Habit {
  heightCm: number;
  mainStemNodes: number;
  branches: number;
  branchAngleDeg: number;
  podsPerNode: number;
  /** From the stem's upward direction: small points to the tip, large hangs to the base. */
  podAngleDeg: number;
  /** The share of nodes that still hold a petiole. */
  petioleShare: number;
  /** The share of petioles that still hold leaves. */
  leafShare: number;
  rooted: boolean;
  /** What is left below the cotyledon node. By default a few centimetres. */
  stubCm?: number;
  /** The share of branches that bend back across the main stem. */
  crossingShare?: number;
}

/** A tapering tube through points, in cm. */
export interface Strand {
  path: Point[];
  startWidthCm: number;
  endWidthCm: number;
}

export interface Pod {
  node: Point;
  start: Point;
  angleDeg: number;
  lengthCm: number;
  widthCm: number;
  seeds: number;
  /** Sideways bow, as a fraction of the length. */
  bow: number;
}

export interface Leaflet {
  start: Point;
  angleDeg: number;
  lengthCm: number;
}

/** A plant in cm, its cotyledon node at the origin and growing along +x. Each stem's path is exactly its nodes. */
export interface GrownPlant {
  stems: Strand[];
  hypocotyl: Strand;
  roots: Strand[];
  petioles: Strand[];
  pods: Pod[];
  leaflets: Leaflet[];
}

/** The diameter of the disc on the drawn bench. */
export const BENCH_DISC_CM = 5;

/** A ripe plant, cut below its first node, as it reaches the measuring bench. */
export function benchHabit(random: Random): Habit {
  const heightCm = random.between(40, 95);
  return {
    heightCm,
    mainStemNodes: Math.round(7 + heightCm / 9 + random.between(-2, 3)),
    branches: random.pick([0, 0, 1, 1, 2, 2, 3, 3, 4, 5]),
    branchAngleDeg: random.between(22, 60),
    podsPerNode: random.between(1.4, 3),
    podAngleDeg: random.between(35, 140),
    petioleShare: random.pick([0, 0, 0.04, 0.1]),
    leafShare: 0,
    rooted: false,
  };
}

/** A ripe plant as any lab may have it: mostly cut at its cotyledon node, crowded or bare, with dead leaves or none. */
export function labHabit(random: Random): Habit {
  return {
    ...(random.chance(0.6) ? benchHabit(random) : fieldHabit(random)),
    podsPerNode: random.between(1, 4.2),
    petioleShare: random.pick([0, 0, 0.05, 0.15, 0.3]),
    leafShare: random.pick([0, 0, 0.3]),
    rooted: false,
    stubCm: random.chance(0.5) ? random.between(0.02, 0.3) : random.between(0.5, 4),
    crossingShare: 0.15,
  };
}

/** A plant as pulled in the field: any size, often rooted, crowded, or still holding petioles. */
export function fieldHabit(random: Random): Habit {
  const heightCm = random.between(24, 88);
  return {
    heightCm,
    mainStemNodes: Math.round(8 + heightCm / 8 + random.between(-2.5, 3)),
    branches: random.pick([0, 0, 0, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6]),
    branchAngleDeg: random.between(12, 50),
    podsPerNode: random.between(1.2, 3.6),
    podAngleDeg: random.chance(0.7) ? random.between(110, 155) : random.between(30, 110),
    petioleShare: random.pick([0, 0.06, 0.15, 0.3, 0.7]),
    leafShare: random.pick([0, 0, 0, 0.15, 0.4]),
    rooted: random.chance(0.75),
  };
}

function wander(
  random: Random,
  start: Point,
  angleDeg: number,
  lengthCm: number,
  steps: number,
  wobbleDeg: number,
): Point[] {
  const path = [start];
  const curlDeg = random.normal(0, wobbleDeg / 2);
  let heading = angleDeg;
  for (let index = 0; index < steps; index++) {
    path.push(step(path[index], heading, lengthCm / steps));
    heading += curlDeg + random.normal(0, wobbleDeg);
  }
  return path;
}

/** Internodes are long at the cotyledons, short where branches leave, longest past the middle and short at the tip. */
function mainInternodesCm(random: Random, habit: Habit): number[] {
  const count = habit.mainStemNodes - 1;
  const swell = random.between(0.5, 1.5);
  const shares = Array.from({ length: count }, (_, index) => {
    const profile = 1 + swell * Math.sin(Math.PI * (index / count) ** 1.3) ** 2;
    const share = index === 0 ? random.between(1.2, 2.8) : profile * Math.exp(random.normal(0, 0.13));
    return index === count - 1 ? share * random.between(0.65, 1.1) : share;
  });
  const total = shares.reduce((sum, share) => sum + share);
  return shares.map((share) => (share / total) * habit.heightCm);
}

function growMainStem(random: Random, habit: Habit): Strand {
  const internodesCm = mainInternodesCm(random, habit);
  const zigzagDeg = random.between(0, 9) * random.sign();
  const bendDeg = random.normal(0, 16);
  const hookDeg = random.chance(0.2) ? random.normal(0, 45) : 0;
  const path: Point[] = [[0, 0]];
  let driftDeg = 0;
  internodesCm.forEach((lengthCm, index) => {
    const up = index / internodesCm.length;
    driftDeg += random.normal(0, 2.2);
    const heading = driftDeg + bendDeg * (up - 0.5) + hookDeg * up ** 6 + zigzagDeg * (0.3 + up) * (-1) ** index;
    path.push(step(path[index], heading, lengthCm));
  });
  return { path, startWidthCm: random.between(0.55, 1.1), endWidthCm: random.between(0.24, 0.4) };
}

function growBranches(random: Random, habit: Habit, main: Strand): Strand[] {
  const branches: Strand[] = [];
  let junction = random.integer(1, 3);
  let side = random.sign();
  while (branches.length < habit.branches && junction < main.path.length - 3) {
    const parentDeg = headingDeg(main.path[junction], main.path[junction + 2]);
    const lengthCm = habit.heightCm * random.between(0.14, 0.72) * (1 - junction / main.path.length / 2);
    const nodes = Math.max(1, Math.round(lengthCm / Math.max(3.5, habit.heightCm * random.between(0.075, 0.13))));
    const leaveDeg = Math.max(10, random.normal(habit.branchAngleDeg, 9));
    const isCrossing = habit.crossingShare !== undefined && random.chance(habit.crossingShare);
    const endDeg = leaveDeg * (isCrossing ? random.between(-0.7, 0) : random.between(0.15, 1.05));
    const path = [main.path[junction]];
    for (let index = 0; index < nodes; index++) {
      const heading = parentDeg + side * (endDeg + (leaveDeg - endDeg) * 0.55 ** index) + random.normal(0, 4);
      const taper = index === nodes - 1 && nodes > 2 ? 0.7 : 1;
      path.push(step(path[index], heading, (lengthCm / nodes) * taper * random.between(0.75, 1.3)));
    }
    branches.push({
      path,
      startWidthCm: main.startWidthCm * random.between(0.4, 0.7),
      endWidthCm: random.between(0.2, 0.32),
    });
    junction += random.pick([1, 1, 1, 1, 2]);
    side = random.chance(0.85) ? -side : side;
  }
  return branches;
}

function growRoots(random: Random, crown: Point, widthCm: number): Strand[] {
  const tap = wander(random, crown, 180 + random.normal(0, 15), random.between(4, 14), 6, 12);
  const roots = [{ path: tap, startWidthCm: widthCm * 1.2, endWidthCm: 0.15 }];
  for (let count = random.integer(6, 26); count > 0; count--) {
    const path = wander(
      random,
      tap[random.integer(0, 3)],
      180 + random.sign() * random.between(25, 110),
      random.between(2, 13),
      6,
      16,
    );
    roots.push({ path, startWidthCm: random.between(0.1, 0.34), endWidthCm: 0.06 });
    roots.push({
      path: wander(random, random.pick(path), random.between(60, 300), random.between(1, 5), 4, 25),
      startWidthCm: 0.1,
      endWidthCm: 0.05,
    });
  }
  return roots;
}

function growPods(
  random: Random,
  habit: Habit,
  node: Point,
  stemDeg: number,
  count: number,
  podLengthCm: number,
): Pod[] {
  let side = random.sign();
  return Array.from({ length: count }, () => {
    side = random.chance(0.7) ? -side : side;
    const angleDeg = stemDeg + side * random.normal(habit.podAngleDeg, 24);
    const seeds = random.pick([1, 2, 2, 2, 3, 3, 3, 3, 4]);
    return {
      node,
      start: step(node, angleDeg - side * random.between(0, 50), random.between(0.25, 0.9)),
      angleDeg,
      lengthCm: podLengthCm * (0.5 + 0.18 * seeds) * random.between(0.8, 1.1),
      widthCm: podLengthCm * random.between(0.19, 0.27),
      seeds,
      bow: random.normal(0, 0.07),
    };
  });
}

export function growPlant(random: Random, habit: Habit): GrownPlant {
  const main = growMainStem(random, habit);
  const stems = [main, ...growBranches(random, habit, main)];
  const usualStubCm = habit.rooted ? random.between(3, 8) : random.between(0.6, 4);
  const { stubCm = usualStubCm } = habit;
  const below = wander(random, main.path[0], headingDeg(main.path[1], main.path[0]), stubCm, 3, 5);
  const plant: GrownPlant = {
    stems,
    hypocotyl: { path: below, startWidthCm: main.startWidthCm, endWidthCm: main.startWidthCm * random.between(1, 1.3) },
    roots: habit.rooted ? growRoots(random, below[3], main.startWidthCm) : [],
    petioles: [],
    pods: [],
    leaflets: [],
  };
  const podLengthCm = random.between(3.8, 5.6);
  const firstPodNode = random.integer(2, 6);
  for (const stem of stems) {
    for (let index = 1; index < stem.path.length; index++) {
      const node = stem.path[index];
      const stemDeg = headingDeg(stem.path[index - 1], node);
      const isTip = index === stem.path.length - 1;
      const bare = (stem === main && index < firstPodNode) || random.chance(isTip ? 0.03 : 0.1);
      const pods = Math.max(1, Math.round(random.normal(habit.podsPerNode * (stem === main ? 1 : 0.7), 0.8)));
      if (!bare) plant.pods.push(...growPods(random, habit, node, stemDeg, pods, podLengthCm));
      if (index < 2 || !random.chance(habit.petioleShare)) continue;
      const angleDeg = stemDeg + (-1) ** index * random.between(15, random.chance(0.75) ? 55 : 140);
      const path = wander(random, node, angleDeg, random.between(7, 22) * Math.min(1, habit.heightCm / 55), 6, 4);
      plant.petioles.push({ path, startWidthCm: random.between(0.17, 0.3), endWidthCm: random.between(0.1, 0.17) });
      if (!random.chance(habit.leafShare)) continue;
      for (const spreadDeg of [-70, 0, 70].slice(random.integer(0, 2))) {
        plant.leaflets.push({
          start: path[6],
          angleDeg: angleDeg + random.normal(spreadDeg, 25),
          lengthCm: random.between(4, 9),
        });
      }
    }
  }
  return plant;
}
