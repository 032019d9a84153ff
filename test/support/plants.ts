import { plantsOf } from '#core/annotation/stems';
import { isNode } from '#core/detection';
import { stemBox } from '#core/geometry/box';
import { placePoint } from '#core/geometry/placement';
import { Random } from '#core/random';
import { annotationOfStems } from '#core/skeleton/propose-tree';
import { benchHabit, growPlant } from '../../src/main/engine/synthetic/grow-plant';

/** A main stem of 500 px along x, with one branch up at 45° and one down at 90° that then turns. */
export const STEMS = [
  [
    [100, 300],
    [200, 300],
    [280, 300],
    [360, 300],
    [440, 300],
    [520, 300],
    [600, 300],
  ],
  [
    [200, 300],
    [270, 230],
    [340, 160],
  ],
  [
    [280, 300],
    [280, 400],
    [340, 480],
  ],
];

export function shapesOf(stems) {
  const nodes = stems.flatMap((stem, index) => stem.slice(index === 0 ? 0 : 1));
  return [
    ...nodes.map(([cx, cy]) => ({ id: `${cx},${cy}`, label: 'point', cx, cy, w: 10, h: 10, angleDeg: 0 })),
    ...stems.map((stem, index) => ({ id: `stem ${stem[0]} ${index}`, label: 'branch', ...stemBox(stem, stems[0]) })),
  ];
}

export function grownStems(seed, angleDeg = 0, habit = {}) {
  const random = new Random(seed);
  const { stems } = growPlant(random, { ...benchHabit(random), ...habit });
  return stems.map(({ path }) => path.map((node) => placePoint({ origin: [2000, 2000], angleDeg, gain: 12 }, node)));
}

/** As roLabelImg saves it. */
export function roLabelImgXml(labels, width, height) {
  const objects = labels.map(
    ({ label, cx, cy, w, h, angleDeg }) => `  <object>
    <type>robndbox</type>
    <name>${label}</name>
    <robndbox><cx>${cx}</cx><cy>${cy}</cy><w>${w}</w><h>${h}</h><angle>${(((angleDeg + 360) % 180) * Math.PI) / 180}</angle></robndbox>
  </object>`,
  );
  return `<annotation verified="no">\n  <size><width>${width}</width><height>${height}</height></size>\n${objects.join('\n')}\n</annotation>\n`;
}

/** The plants as they were drawn, with no search. Nodes are named by their places. */
export const treeOf = (...plants) =>
  annotationOfStems(
    plants.flatMap(shapesOf).filter(isNode),
    plants.map((stems) => ({ stems })),
  );

export const stemsOf = ({ nodes }) => plantsOf(nodes).map((stems) => stems.map(({ path }) => path));
