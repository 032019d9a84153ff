import { NODE } from '../detection';
import type { Analysis } from '../findings';
import { centreOf } from '../geometry/box';
import { lastOf } from '../geometry/path';
import { headingDeg, type Point } from '../geometry/point';
import { round } from '../numbers';
import type { Choices, Label } from '../review/review';
import { checksumOf } from '../review/sheet-skeletons';

/** Choices under which stored labels measure as they did with the photo in view: the same disc, bases and skeletons. */
export function choicesOfAnalysis({ disc, plants, flags }: Analysis, labels: Label[], chosen: Choices): Choices {
  if (plants.length === 0) return { ...chosen, disc };
  // An analysis rounds its places, and the labels keep theirs.
  const placeKey = ([x, y]: Point): string => [round(x, 2), round(y, 2)].join();
  const nodes = new Map(labels.filter(({ label }) => label === NODE).map((node) => [placeKey(centreOf(node)), node]));
  const exact = (place: Point): Point => {
    const node = nodes.get(placeKey(place));
    return node ? centreOf(node) : place;
  };
  const [main] = plants[0].stems;
  const choices = { ...chosen, disc, growthDeg: round(headingDeg(main[0], lastOf(main)), 1) };
  // One direction cannot speak for plants that lie differently.
  if (plants.length > 1) choices.bases = plants.flatMap(({ stems }) => nodes.get(placeKey(stems[0][0]))?.id ?? []);
  // A kept skeleton spares the search, but knows nothing of empty boxes.
  if (flags.includes('emptyBranch')) return choices;
  const predicted = {
    plants: plants.map(({ stems }) => stems.map((stem) => stem.map(exact))),
    checksum: checksumOf({ labels, choices, accepted: true }),
  };
  return { ...choices, predicted };
}
