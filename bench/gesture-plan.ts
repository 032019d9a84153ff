// Plays a technician who knows the right skeleton: finds a short run of gestures that leads to it.
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { sort } from 'd3-array';
import type { Annotation, SkeletonNode } from '#core/annotation/annotation';
import { linksOf } from '#core/annotation/labels';
import { moved, removed } from '#core/annotation/operations';
import { addNode } from '#core/annotation/place-nodes';
import { layStem, nodesOnStroke } from '#core/annotation/stroke';
import { Tree } from '#core/annotation/tree';
import { canRehang, chooseMainStem, relink, reroot, splitLink, withTree } from '#core/annotation/tree-operations';
import { pairPoints } from '#core/geometry/pairing';
import { chordLength } from '#core/geometry/path';
import { distance, interpolate, subtract, type Point } from '#core/geometry/point';
import { sum } from '#core/numbers';
import { pickLink, REACHES } from '#core/review/pick';
import { PAIRING_REACH } from '#core/scoring/skeleton-score';

export type Gesture =
  | { kind: 'rightClick' | 'doubleClick'; at: Point }
  | { kind: 'drag' | 'rightDrag'; path: Point[] }
  | { kind: 'clickAndKey'; at: Point; key: 'g' | 'm' };

export interface Scene {
  truth: Point[][];
  weakNodes: Point[];
  /** The pointer's, in the photo's pixels. */
  reach: number;
  /** Gestures that changed nothing in the real window, and are not tried again. */
  futile: Gesture[];
}

interface Plan {
  annotation: Annotation;
  gestures: Gesture[];
  faults: number;
}

const PLANS_KEPT = 10;
const MOST_GESTURES = 40;
/** A wrong link weighs less than a wrong node, as one stroke can mend several. */
const LINK_WEIGHT = 0.4;

export const costOf = ({ kind }: Gesture): number => (kind === 'clickAndKey' ? 2 : 1);

function pairing({ nodes }: Annotation, truth: Point[][]) {
  const places = truth.flatMap((stem, index) => stem.slice(Math.sign(index)));
  const pairs = pairPoints(
    places,
    nodes.map(({ at }) => at),
    PAIRING_REACH * chordLength(truth[0]),
  );
  const partners = new Map([...pairs].map(([place, node]) => [places[place].join(), nodes[node]]));
  const paired = new Set(partners.values());
  const partnerOf = (place: Point): SkeletonNode | undefined => partners.get(place.join());
  const wrongLinks = truth.flatMap((stem, index) =>
    stem.filter((place, at) => {
      const node = partnerOf(place);
      if (at === 0) return index === 0 && node?.parentId !== null;
      return !node || node.parentId !== partnerOf(stem[at - 1])?.id || node.startsBranch !== (index > 0 && at === 1);
    }),
  );
  return {
    partnerOf,
    wrongLinks,
    missed: places.filter((place) => !partnerOf(place)),
    extra: nodes.filter((node) => !paired.has(node)),
  };
}

export function faultsIn(annotation: Annotation, truth: Point[][]): number {
  const { missed, extra, wrongLinks } = pairing(annotation, truth);
  return missed.length + extra.length + LINK_WEIGHT * wrongLinks.length;
}

/** The gestures worth trying, each with what the canvas would make of it. */
function* options(annotation: Annotation, { truth, weakNodes, reach }: Scene): Generator<[Gesture, Annotation]> {
  const { nodes } = annotation;
  const { partnerOf, missed, extra, wrongLinks } = pairing(annotation, truth);
  const newNode = (at: Point): SkeletonNode => ({
    id: randomUUID(),
    at,
    parentId: null,
    startsBranch: false,
    box: [1, 1, 0],
  });
  const isFree = (place: Point): boolean => nodes.every(({ at }) => distance(at, place) > 1.2 * reach);
  const linkAt = (place: Point) => pickLink(nodes, place, REACHES.link * reach);
  const edited = (change: (tree: Tree) => void): Annotation => withTree(annotation, change);

  for (const { id, at } of extra) {
    yield [{ kind: 'rightClick', at }, removed(annotation, new Set([id]))];
    for (const to of missed)
      yield [{ kind: 'drag', path: [at, to] }, moved(annotation, new Set([id]), subtract(to, at))];
  }
  for (const at of missed.filter(isFree)) {
    const link = linkAt(at);
    yield [
      { kind: 'doubleClick', at },
      link ? edited((tree) => splitLink(tree, link.upper.id, newNode(at))) : addNode(annotation, newNode(at)),
    ];
  }
  for (const [index, stem] of truth.entries())
    for (const [from, start] of stem.entries()) {
      const [node, parent] = [partnerOf(start), from > 0 ? partnerOf(stem[from - 1]) : undefined];
      if (!node) continue;
      const ends = [...stem.keys()].filter(
        (to) => to > from && stem.slice(from + 1, to + 1).some((place) => wrongLinks.includes(place)),
      );
      for (const along of [
        ...ends.map((to) => stem.slice(from, to + 1)),
        ...(from === 1 && !parent ? [[start, stem[0]]] : []),
      ]) {
        const path = along.map((place) => partnerOf(place)?.at ?? place);
        const stops = nodesOnStroke(nodes, { path, reach: REACHES.stroke * reach, candidates: weakNodes });
        if (stops.length > 1)
          yield [
            { kind: 'rightDrag', path },
            edited((tree) =>
              layStem(
                tree,
                stops.map((stop) => ('id' in stop ? stop : newNode(stop))),
              ),
            ),
          ];
      }
      if (!wrongLinks.includes(start)) continue;
      const below = nodes.find(({ id }) => id === node.parentId);
      const grip = below && interpolate(node.at, below.at, 0.5);
      if (
        parent &&
        grip &&
        isFree(grip) &&
        linkAt(grip)?.upper === node &&
        canRehang(new Tree(nodes), node.id, parent.id)
      )
        yield [{ kind: 'drag', path: [grip, parent.at] }, edited((tree) => relink(tree, node.id, parent.id))];
      if (index === 0)
        yield [
          { kind: 'clickAndKey', at: node.at, key: from === 0 ? 'g' : 'm' },
          edited((tree) => (from === 0 ? reroot : chooseMainStem)(tree, node.id)),
        ];
    }
}

/** A beam search. */
export function planGestures(annotation: Annotation, scene: Scene): Gesture[] {
  let plans: Plan[] = [{ annotation, gestures: [], faults: faultsIn(annotation, scene.truth) }];
  const seen = new Set<string>();
  while (plans[0].faults > 0) {
    const longer = plans.flatMap((plan) =>
      [...options(plan.annotation, scene)]
        .filter(([gesture]) => !scene.futile.some((each) => isDeepStrictEqual(each, gesture)))
        .map(([gesture, after]) => ({
          annotation: after,
          gestures: [...plan.gestures, gesture],
          faults: faultsIn(after, scene.truth),
        })),
    );
    plans = [];
    for (const plan of sort(longer, ({ faults, gestures }) => faults + sum(gestures.map(costOf)) / 2)) {
      const key = [linksOf(plan.annotation), plan.annotation.nodes.length].join();
      if (!seen.has(key) && plans.push(plan) === PLANS_KEPT) break;
      seen.add(key);
    }
    if (plans.length === 0 || plans[0].gestures.length > MOST_GESTURES)
      throw new Error('No gestures lead to the labels.');
  }
  return plans[0].gestures;
}
