import { skeletonsOfLabels } from '../findings';
import { centreOf } from '../geometry/box';
import { centroid, distance } from '../geometry/point';
import { leastBy } from '../numbers';
import type { BuiltSkeleton } from '../skeleton/build-skeleton';
import { partsOf } from '../skeleton/parts';
import type { Sheet } from './review';

/** Of all that the skeleton search would look at, in any order. */
export function checksumOf({ labels, choices: { bases, onMainStem, links } }: Sheet): number {
  const { nodes, boxes } = partsOf(labels);
  const shapes = [...nodes, ...boxes]
    .map(({ label, cx, cy, w, h, angleDeg }) => [label, cx, cy, w, h, angleDeg].join())
    .sort();
  let checksum = 0;
  for (const character of JSON.stringify([shapes, bases, onMainStem, links]))
    checksum = (Math.imul(checksum, 31) + character.charCodeAt(0)) | 0;
  return checksum;
}

/**
 * Labels carry none of the network's hints, so a search of them could join a prediction differently. While a person has not
 * touched its nodes or branches, the model's own skeletons stand; after that, the plants at least keep their order.
 */
export function skeletonsOfSheet(sheet: Sheet): BuiltSkeleton[] {
  const { labels, choices } = sheet;
  const { plants = [], checksum } = choices.predicted ?? {};
  if (plants.length > 0 && checksum === checksumOf(sheet)) {
    const joined = new Set(plants.flat(2).map((node) => node.join()));
    const strays = partsOf(labels).nodes.filter((node) => !joined.has(centreOf(node).join()));
    return plants.map((stems) => ({ stems, strays, emptyBoxes: [], baseIsDoubtful: false, branchMargin: Infinity }));
  }
  const placeOf = ({ stems }: BuiltSkeleton): number =>
    leastBy([...plants.keys()], (index) => distance(centroid(plants[index][0]), centroid(stems[0])));
  const skeletons = skeletonsOfLabels(labels, () => ({ choices }));
  return plants.length > 1 ? skeletons.sort((a, b) => placeOf(a) - placeOf(b)) : skeletons;
}
