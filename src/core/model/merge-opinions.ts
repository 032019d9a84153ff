import { NODE, type Belief, type NodeHints } from '../detection';
import { centreOf } from '../geometry/box';
import { pairPoints } from '../geometry/pairing';
import { interpolate } from '../geometry/point';
import type { Scored } from './decode-detections';

/** A node that the other look has no peak for still had some heat there: about this share of its own score. */
const UNSEEN_SHARE = 0.45;

const weighted = ({ links }: NodeHints, share: number): NodeHints['links'] =>
  links.map(({ place, chance }) => ({ place, chance: share * chance }));

function blend(a: Scored, b: Scored): Scored {
  const share = b.score / (a.score + b.score);
  const [cx, cy] = interpolate(centreOf(a), centreOf(b), share);
  const [ours, theirs] = [a.hints, b.hints];
  const belief = (name: Belief): number => (ours?.[name] ?? 0) * (1 - share) + (theirs?.[name] ?? 0) * share;
  const hints = ours &&
    theirs && {
      parent: interpolate(ours.parent, theirs.parent, share),
      links: [...weighted(ours, 1 - share), ...weighted(theirs, share)],
      base: belief('base'),
      onMainStem: belief('onMainStem'),
      tip: belief('tip'),
      junction: belief('junction'),
    };
  return { ...a, cx, cy, score: (a.score + b.score) / 2, hints };
}

/** Averages the nodes of two looks at one plant, pairing those within `reach`. Boxes are the first look's. */
export function mergeOpinions(first: readonly Scored[], second: readonly Scored[], reach: number): Scored[] {
  const [ours, theirs] = [first, second].map((detections) => detections.filter(({ label }) => label === NODE));
  const pairs = pairPoints(ours.map(centreOf), theirs.map(centreOf), reach);
  const paired = new Set(pairs.values());
  const alone = (node: Scored): Scored => ({ ...node, score: (node.score * (1 + UNSEEN_SHARE)) / 2 });
  return [
    ...first.filter(({ label }) => label !== NODE),
    ...ours.map((node, index) => {
      const partner = pairs.get(index);
      return partner === undefined ? alone(node) : blend(node, theirs[partner]);
    }),
    ...theirs.filter((_, index) => !paired.has(index)).map(alone),
  ];
}
