import type { Annotation, Label } from '../annotation/annotation';
import { labelsOf, linksOf } from '../annotation/labels';
import { ownNodes, plantsOf, type Stem } from '../annotation/stems';
import { isNode } from '../detection';
import { hullOf } from '../formats/fit';
import { TREE_FORMATS, UPRIGHT_FORMATS, type FormatName } from '../formats/label-file';
import { boxOfEdges } from '../formats/shapes';
import { lastOf } from '../geometry/path';
import { headingDeg } from '../geometry/point';
import { proposeTree } from '../skeleton/propose-tree';

/** How many of a photo's skeletons an import of this format would join otherwise, even knowing which way each plant grows. */
export function skeletonsChangedBy(format: FormatName, annotation: Annotation): number {
  const plants = plantsOf(annotation.nodes);
  if (TREE_FORMATS.includes(format) || plants.length === 0) return 0;
  const asWritten = (label: Label): Label =>
    UPRIGHT_FORMATS.includes(format) && !isNode(label) ? { ...label, ...boxOfEdges(hullOf(label)) } : label;
  const again = proposeTree(labelsOf(annotation).map(asWritten), ({ nodes }) => {
    const main = plants.find(([{ id }]) => nodes.some((node) => node.id === id))?.[0].path;
    return { growthDeg: main && headingDeg(main[0], lastOf(main)) };
  });
  const keyOf = (stems: Stem[]): string => linksOf({ nodes: stems.flatMap(ownNodes), boxes: [] }).join();
  const same = new Set(plantsOf(again.nodes).map(keyOf));
  return plants.filter((stems) => !same.has(keyOf(stems))).length;
}
