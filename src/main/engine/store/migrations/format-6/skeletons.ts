// Format 6 stored boxes, points and a person's choices, and searched for the skeleton on every read. This gives what 0.3.0 showed.
// test/fixtures/format-6-skeletons.json pins that, so a change to the search that would move it has to bring its own copy here.
import { sort } from 'd3-array';
import type { Annotation, Label } from '#core/annotation/annotation';
import { centreOf } from '#core/geometry/box';
import { chordLength, type Path } from '#core/geometry/path';
import { centroid, distance } from '#core/geometry/point';
import { leastBy } from '#core/numbers';
import type { Disc } from '#core/scale/marks';
import { buildSkeleton, hasTooManyShapes } from '#core/skeleton/build-skeleton';
import { nodesAndBoxes, splitIntoPlants, type Detections } from '#core/skeleton/detections';
import { annotationOfStems, type ProposedPlant } from '#core/skeleton/propose-tree';
import type { Weights } from '#core/skeleton/weights';
import { overrule } from './overrule';

/** Nodes are named by their labels' ids. */
export interface Choices {
  bases: string[];
  onMainStem: string[];
  /** From a node to the next towards the base. */
  links: Record<string, string>;
  growthDeg?: number;
  disc?: Disc;
  /** The model's plants, which held for as long as the checksum did. */
  predicted?: { plants: Path[][]; checksum: number };
}

const WEIGHTS: Weights = {
  spacing: 0.6,
  rhythm: 0.6,
  mainBend: 0.6,
  branchBend: 0.8,
  backwards: 1,
  outsideBox: 3,
  boxEnds: 2,
  boxAxis: 0.7,
  emptyBox: 14,
  branchWithoutBox: 14,
  branchOnBranch: 4,
  highJunction: 3,
  strayNode: 22,
  evenScore: 0,
  hintLink: 0,
  hintDirection: 0,
  hintLength: 0,
  hintBase: 0,
  hintMainStem: 0,
  hintTip: 0,
  hintJunction: 0,
};

function checksumOf(labels: readonly Label[], { bases, onMainStem, links }: Choices): number {
  const { nodes, boxes } = nodesAndBoxes(labels);
  const shapes = [...nodes, ...boxes]
    .map(({ label, cx, cy, w, h, angleDeg }) => [label, cx, cy, w, h, angleDeg].join())
    .sort();
  let checksum = 0;
  for (const character of JSON.stringify([shapes, bases, onMainStem, links]))
    checksum = (Math.imul(checksum, 31) + character.charCodeAt(0)) | 0;
  return checksum;
}

function searched(plant: Detections, { bases, onMainStem, links, growthDeg }: Choices): ProposedPlant[] {
  const base = bases.flatMap((id) => plant.nodes.filter((node) => node.id === id)).at(-1);
  const skeleton = buildSkeleton(plant, { base, growthDeg, weights: WEIGHTS, isThorough: true });
  if (!skeleton) return [];
  const numbers = new Map(skeleton.nodes.map(({ id }, index) => [id, index]));
  const points = skeleton.nodes.map(centreOf);
  const stems = overrule(skeleton.numbered, points, {
    links: Object.entries(links).flatMap((ends) => {
      const [child, parent] = ends.map((id) => numbers.get(id));
      return child === undefined || parent === undefined ? [] : [[child, parent]];
    }),
    onMainStem: onMainStem.map((id) => numbers.get(id)).findLast((node) => node !== undefined),
  }).map((stem) => stem.map((node) => points[node]));
  return chordLength(stems[0]) > 0 ? [{ ...skeleton, stems }] : [];
}

export function annotationOfFormat6(labels: readonly Label[], choices: Choices): Annotation {
  const all = nodesAndBoxes(labels);
  if (hasTooManyShapes(all)) return annotationOfStems(labels, []);
  const { plants = [], checksum } = choices.predicted ?? {};
  if (plants.length > 0 && checksum === checksumOf(labels, choices))
    return annotationOfStems(
      labels,
      plants.map((stems) => ({ stems })),
    );
  const placeOf = ({ stems }: ProposedPlant): number =>
    leastBy([...plants.keys()], (index) => distance(centroid(plants[index][0]), centroid(stems[0])));
  const found = splitIntoPlants(all).flatMap((plant) => searched(plant, choices));
  return annotationOfStems(labels, plants.length > 1 ? sort(found, placeOf) : found);
}
