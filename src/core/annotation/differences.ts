import type { Box } from '../geometry/box';
import type { Path } from '../geometry/path';
import type { Point } from '../geometry/point';
import type { Annotation } from './annotation';
import { plantsOf } from './stems';

/** The nodes, the links below them, and the boxes that one annotation has and another lacks or has elsewhere. */
export interface Difference {
  nodes: Point[];
  links: Path[];
  boxes: Box[];
}

export function onlyIn(annotation: Annotation, other: Annotation): Difference {
  const linksIn = ({ nodes }: Annotation): Path[] =>
    plantsOf(nodes)
      .flat()
      .flatMap(({ path }) => path.slice(1).map((at, index) => [path[index], at]));
  function lacking<Item>(itemsOf: (each: Annotation) => readonly Item[], keyOf: (item: Item) => string): Item[] {
    const same = new Set(itemsOf(other));
    const own = itemsOf(annotation).filter((item) => !same.has(item));
    const known = new Set(own.length > 0 ? itemsOf(other).map(keyOf) : []);
    return own.filter((item) => !known.has(keyOf(item)));
  }
  return {
    nodes: lacking(({ nodes }) => nodes.map(({ at }) => at), String),
    links: lacking(linksIn, String),
    boxes: lacking(
      ({ boxes }) => boxes,
      ({ label, cx, cy, w, h, angleDeg }) => [label, cx, cy, w, h, angleDeg].join(),
    ),
  };
}
