import { BRANCH, NODE } from '../detection';
import { centreOf, stemBox, type Box } from '../geometry/box';
import { intersectionOverUnion } from '../geometry/overlap';
import { chordLength, distanceToSegment, type Path } from '../geometry/path';
import { distance, type Point } from '../geometry/point';
import { confirmed, withLabels } from './edits';
import type { Choices, Label, Sheet } from './review';

/** A retraced stem's box takes the place of one that overlaps it this much. */
const SAME_STEM_IOU = 0.5;
/** A new node within this share of a link's length from it lies on that link. */
const ON_LINK = 0.25;

export const added = (sheet: Sheet, labels: readonly Label[]): Sheet => ({
  ...sheet,
  labels: withLabels(sheet.labels, labels),
});

export function removed(sheet: Sheet, ids: ReadonlySet<string>): Sheet {
  const { bases, onMainStem, links } = sheet.choices;
  const stays = (id: string): boolean => !ids.has(id);
  return {
    ...sheet,
    labels: sheet.labels.filter(({ id }) => stays(id)),
    choices: {
      ...sheet.choices,
      bases: bases.filter(stays),
      onMainStem: onMainStem.filter(stays),
      links: Object.fromEntries(Object.entries(links).filter((link) => link.every(stays))),
    },
  };
}

/** Whatever a person changes becomes their own label. */
export function changed(sheet: Sheet, ids: ReadonlySet<string>, change: (label: Label) => Partial<Label>): Sheet {
  return {
    ...sheet,
    labels: sheet.labels.map((label) => (ids.has(label.id) ? confirmed({ ...label, ...change(label) }) : label)),
  };
}

export const moved = (sheet: Sheet, ids: ReadonlySet<string>, [dx, dy]: Point): Sheet =>
  changed(sheet, ids, ({ cx, cy }) => ({ cx: cx + dx, cy: cy + dy }));

export function turned(sheet: Sheet, ids: ReadonlySet<string>, byDeg: number): Sheet {
  return changed(sheet, ids, ({ label, angleDeg }) =>
    label === NODE ? {} : { angleDeg: (angleDeg + byDeg + 360) % 360 },
  );
}

export const chosen = (sheet: Sheet, choices: Partial<Choices>): Sheet => ({
  ...sheet,
  choices: { ...sheet.choices, ...choices },
});

/** The newest link comes last, and so wins over any that it contradicts. */
export function linked(sheet: Sheet, child: string, parent: string): Sheet {
  const kept = Object.entries(sheet.choices.links).filter(
    ([from, to]) => from !== child && !(from === parent && to === child),
  );
  return chosen(sheet, { links: { ...Object.fromEntries(kept), [child]: parent } });
}

export const nodeAt = ([cx, cy]: Point, side: number, id: string): Label => ({
  id,
  label: NODE,
  cx,
  cy,
  w: side,
  h: side,
  angleDeg: 0,
});

/** A node put on a link that a person chose becomes part of that link. */
export function withNode(sheet: Sheet, node: Label): Sheet {
  const places = new Map(sheet.labels.map((label) => [label.id, centreOf(label)]));
  const link = Object.entries(sheet.choices.links).find((ends) => {
    const [from, to] = ends.map((id) => places.get(id));
    if (!from || !to || Math.max(distance(from, centreOf(node)), distance(to, centreOf(node))) > distance(from, to))
      return false;
    return distanceToSegment(centreOf(node), from, to) < ON_LINK * distance(from, to);
  });
  return link ? linked(linked(added(sheet, [node]), node.id, link[1]), link[0], node.id) : added(sheet, [node]);
}

/**
 * A stem traced through nodes, old or new, from base to tip: the nodes, their links and a tight box.
 * The first stem on an empty photo is the main stem.
 */
export function withTracedStem(
  sheet: Sheet,
  nodes: readonly Label[],
  mainStem: Path | undefined,
  boxId: string,
): Sheet {
  const path = nodes.map(centreOf);
  const box: Box = stemBox(path, mainStem && chordLength(mainStem) > chordLength(path) ? mainStem : path);
  const isRetraced = nodes.filter((node) => sheet.labels.includes(node)).length > nodes.length / 2;
  const replaced = sheet.labels.filter(
    (label) => isRetraced && label.label === BRANCH && intersectionOverUnion(label, box) > SAME_STEM_IOU,
  );
  let traced = added(removed(sheet, new Set(replaced.map(({ id }) => id))), [
    ...nodes.map(confirmed),
    { ...box, id: boxId, label: BRANCH },
  ]);
  for (let at = 1; at < nodes.length; at++) traced = linked(traced, nodes[at].id, nodes[at - 1].id);
  return mainStem ? traced : chosen(traced, { bases: [nodes[0].id], onMainStem: [nodes[nodes.length - 1].id] });
}
