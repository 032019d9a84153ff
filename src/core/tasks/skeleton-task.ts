import type { Annotation } from '../annotation/annotation';
import { annotationOfLinks, hasLinks, labelOfNode, labelsOf, withIds } from '../annotation/labels';
import { looseNodes, plantsOf, type Stem } from '../annotation/stems';
import { BRANCH, NODE, POD } from '../detection';
import type { Box } from '../geometry/box';
import { chordLength } from '../geometry/path';
import { FLAGS, type Flag, type SkeletonResult } from '../photo-result';
import { COLOURS } from '../review/classes';
import { skeletonFigures } from '../scoring/model-figures';
import { hasTooManyShapes } from '../skeleton/build-skeleton';
import type { Skeleton } from '../skeleton/detections';
import { proposeTree } from '../skeleton/propose-tree';
import { attachPods } from '../traits/attach-pods';
import type { Plant } from '../traits/soybean-traits';
import { SOYBEAN_TRAITS } from '../traits/trait-names';
import type { PhotoFacts, SkeletonTask } from './task';

/** A node within this share of the height from the photo's edge may have more plant beyond it. */
const EDGE_MARGIN = 0.02;

/** Gives each skeleton the nodes that its pods hang from. `pods` is null if none were looked for. */
export function withPods(skeletons: readonly Skeleton[], pods: readonly Box[] | null): Plant[] {
  const attached = attachPods(skeletons, pods ?? []);
  return skeletons.map((skeleton, index) => ({
    ...skeleton,
    podNodes: pods && attached[index].map(({ node }) => node),
  }));
}

function resultOf(annotation: Annotation, { width, height, marks, countsPods }: PhotoFacts): SkeletonResult {
  const { nodes, boxes } = annotation;
  const plants = plantsOf(nodes);
  const roots = plants.map(([main]) => main.nodes[0]);
  const pods = boxes.filter(({ label }) => label === POD);
  const loose = {
    nodes: looseNodes(nodes).map(labelOfNode),
    boxes: boxes.filter(({ label, stemId }) => label === BRANCH && !stemId),
  };
  const isCut = (stems: Stem[]): boolean => {
    const margin = EDGE_MARGIN * chordLength(stems[0].path);
    return stems.some(({ path }) => path.some(([x, y]) => Math.min(x, y, width - x, height - y) < margin));
  };
  const isTooMany = plants.length === 0 && hasTooManyShapes(loose);
  const raised: Partial<Record<Flag, boolean>> = {
    noPlant: plants.length === 0 && !isTooMany,
    severalPlants: plants.length > 1,
    cutByFrame: plants.some(isCut),
    doubtfulBase: roots.some(({ isDoubtfulBase }) => isDoubtfulBase),
    strayNodes: plants.length > 0 && loose.nodes.length > 0,
    emptyBranch: plants.length > 0 && loose.boxes.length > 0,
    tooManyShapes: isTooMany,
  };
  const skeletons = plants.map((stems, index) => ({ stems: stems.map(({ path }) => path), doubt: roots[index].doubt }));
  return {
    kind: 'skeleton',
    width,
    height,
    marks,
    flags: FLAGS.filter((flag) => raised[flag]),
    detections: labelsOf(annotation),
    plants: withPods(skeletons, countsPods || pods.length > 0 ? pods : null),
  };
}

export const SOYBEAN: SkeletonTask = {
  kind: 'skeleton',
  classes: { [NODE]: COLOURS.yellow, [BRANCH]: COLOURS.sky, [POD]: COLOURS.purple },
  boxClass: BRANCH,
  traits: SOYBEAN_TRAITS,
  byHand: ['heightCm', 'mainStemNodes', 'branches'],
  scale: 'disc',
  tools: ['trace', 'node', 'pod', 'disc', 'rejoin', 'fitPlant'],
  exportFormat: 'yolo-obb',
  headlineFigure: 'nodeF1',
  annotate: (shapes, optionsFor) =>
    (hasLinks(shapes) && annotationOfLinks(shapes)) || proposeTree(withIds(shapes), optionsFor),
  resultOf,
  score: skeletonFigures,
};
