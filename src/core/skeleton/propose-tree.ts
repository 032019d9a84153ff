// The search proposes a tree: at prediction, when boxes and points are imported, and on Rejoin. It never runs on read.
import { group, sort } from 'd3-array';
import type { Annotation, Label, SkeletonNode } from '../annotation/annotation';
import { boxOf, labelsOf, nodeOf } from '../annotation/labels';
import { plantsOf, type Stem } from '../annotation/stems';
import { BRANCH, isNode, type Detection } from '../detection';
import { endsOf, longSideFirst, type Box } from '../geometry/box';
import { lastOf, type Path } from '../geometry/path';
import { distance, headingDeg } from '../geometry/point';
import { buildSkeleton, hasTooManyShapes, type SkeletonOptions } from './build-skeleton';
import { nodesAndBoxes, splitIntoPlants, type Detections } from './detections';

export interface ProposedPlant {
  stems: readonly Path[];
  doubt?: number;
  baseIsDoubtful?: boolean;
  /** By stem, the model's belief in each of its links. */
  linkScores?: readonly number[][];
  /** The branch boxes that no stem runs through. */
  emptyBoxes?: readonly Detection[];
}

/** Each box goes with the stem whose ends are nearest to its own, and no stem takes a second while another has none. */
function tiedToStems(boxes: readonly Label[], stems: readonly Stem[]): Map<string, string> {
  const gap = (box: Box, { path }: Stem): number => {
    const [a, b] = endsOf(longSideFirst(box));
    return Math.min(distance(a, path[0]) + distance(b, lastOf(path)), distance(b, path[0]) + distance(a, lastOf(path)));
  };
  const pairs = sort(
    boxes.flatMap((box) => stems.map((stem) => ({ box, stem, gap: gap(box, stem) }))),
    (pair) => pair.gap,
  );
  const [tied, taken] = [new Map<string, string>(), new Set<string>()];
  for (const mayShare of [false, true])
    for (const { box, stem } of pairs) {
      if (tied.has(box.id) || (taken.has(stem.id) && !mayShare)) continue;
      tied.set(box.id, stem.id);
      taken.add(stem.id);
    }
  return tied;
}

/** Shapes, with their nodes joined along stems that are given as places. */
export function annotationOfStems(labels: readonly Label[], plants: readonly ProposedPlant[]): Annotation {
  const waiting = group(labels.filter(isNode), ({ cx, cy }) => `${cx},${cy}`);
  const nodes: SkeletonNode[] = [];
  for (const { stems, doubt, baseIsDoubtful, linkScores } of plants) {
    const ids = new Map<string, string>();
    for (const [index, stem] of stems.entries()) {
      let parentId = index === 0 ? null : ids.get(stem[0].join());
      for (const [at, place] of stem.slice(Math.sign(index)).entries()) {
        const label = parentId !== undefined && waiting.get(place.join())?.shift();
        if (!label) continue;
        const linkScore = linkScores?.[index][at + Math.sign(index) - 1];
        const ofRoot = parentId === null && {
          ...(doubt !== undefined && { doubt }),
          ...(baseIsDoubtful && { isDoubtfulBase: true }),
        };
        nodes.push({
          ...nodeOf({ ...label, parentId, startsBranch: index > 0 && at === 0 }),
          ...ofRoot,
          ...(linkScore !== undefined && { linkScore }),
        });
        ids.set(place.join(), (parentId = label.id));
      }
    }
  }
  const loose = [...waiting.values()].flat().map((label) => nodeOf({ ...label, parentId: null, startsBranch: false }));
  const empty = new Set(plants.flatMap(({ emptyBoxes = [] }) => emptyBoxes.map(({ id }) => id)));
  const boxes = labels.filter((label) => !isNode(label));
  const tied = tiedToStems(
    boxes.filter(({ id, label }) => label === BRANCH && !empty.has(id)),
    plantsOf(nodes).flat(),
  );
  return { nodes: [...nodes, ...loose], boxes: boxes.map((box) => boxOf({ ...box, stemId: tied.get(box.id) })) };
}

/** Far more than any plant has are left loose, and flagged. */
export function proposeTree(
  labels: readonly Label[],
  optionsFor: (plant: Detections) => SkeletonOptions = () => ({}),
): Annotation {
  const all = nodesAndBoxes(labels);
  const plants = hasTooManyShapes(all)
    ? []
    : splitIntoPlants(all).flatMap((plant) => buildSkeleton(plant, optionsFor(plant)) ?? []);
  return annotationOfStems(labels, plants);
}

/** Searches again, loose nodes included. Each plant keeps its base if that was sure, and else its direction. */
export function rejoined<Edited extends Annotation>(annotation: Edited): Edited {
  const mains = plantsOf(annotation.nodes).map(([main]) => main);
  const { nodes, boxes } = proposeTree(labelsOf(annotation), (plant) => {
    const main = mains.find(({ id }) => plant.nodes.some((node) => node.id === id));
    if (!main) return {};
    const base = main.nodes[0].isDoubtfulBase ? undefined : plant.nodes.find(({ id }) => id === main.id);
    return { base, growthDeg: headingDeg(main.path[0], lastOf(main.path)) };
  });
  const drawn = new Set(annotation.boxes.map(({ id }) => id));
  return { ...annotation, nodes, boxes: boxes.filter(({ id }) => drawn.has(id)) };
}

/** Adds boxes and changes no link. A `branch` box goes with the stem that it is round. */
export function withBoxes({ nodes, boxes }: Annotation, added: readonly Label[]): Annotation {
  const tied = tiedToStems(
    added.filter(({ label }) => label === BRANCH),
    plantsOf(nodes).flat(),
  );
  return { nodes, boxes: [...boxes, ...added.map((box) => boxOf({ ...box, stemId: tied.get(box.id) }))] };
}
