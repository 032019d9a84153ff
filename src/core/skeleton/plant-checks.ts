// Holds a predicted skeleton against the plant's own pixels. All lengths are in those of the silhouette's picture.
import { chordLength, lastOf, pointAlong, segmentLengths, type Path } from '../geometry/path';
import { distance, headingDeg, interpolate, step, turnDeg, type Point } from '../geometry/point';
import { deviation, median, quantile } from '../numbers';
import { sampleChannel } from '../picture/raster';
import { spreadOf } from '../picture/regions';
import { BACKDROP, OTHER, type Silhouette } from '../picture/silhouette';
import type { StemMap } from './stem-map';

/** Of the plant's height: how far past its last node a stem is followed. */
const PAST_END = 0.2;
/** Of the plant's height: the stretch of a stem that gives its heading. */
const HEADING_CHORD = 0.06;
const WIDEST_STEM = 0.04;
/** The network gives a petiole less. */
const STEM_BELIEF = 0.12;

/** From one side of the plant's pixels to the other. */
function breadthAt(
  silhouette: Silhouette,
  place: Point,
  acrossDeg: number,
  most: number,
): { breadth: number; middle: Point } {
  const [left, right] = [acrossDeg, acrossDeg + 180].map((angleDeg) => {
    let reach = 0.25;
    while (reach < most && silhouette.has(step(place, angleDeg, reach))) reach += 0.5;
    return reach - 0.25;
  });
  return { breadth: left + right, middle: step(place, acrossDeg, (left - right) / 2) };
}

/** Between the nodes of the main stem's lower half, where no pod lies against it. */
export function stemWidth(silhouette: Silhouette, main: Path): number | undefined {
  const most = WIDEST_STEM * chordLength(main);
  const breadths = main
    .slice(1, 1 + Math.ceil(main.length / 2))
    .flatMap((to, link) =>
      [0.3, 0.5, 0.7].map(
        (share) =>
          breadthAt(silhouette, interpolate(main[link], to, share), headingDeg(main[link], to) + 90, most).breadth,
      ),
    );
  const seen = breadths.filter((breadth) => breadth > 0 && breadth < most);
  return seen.length >= breadths.length / 2 ? quantile(seen, 0.35) : undefined;
}

/** A cane, a stick or a ruler: straight, and as wide at one place as at any other. */
export function isRod({ pixels, picture }: Silhouette): boolean {
  if (pixels.length === 0) return false;
  const { along, across } = spreadOf(pixels, picture.width);
  // A solid bar's area is 12 times the product of its two deviations.
  return across < 0.05 * along && pixels.length > 0.7 * 12 * along * across;
}

const outwardDeg = (stem: Path, height: number): number =>
  headingDeg(pointAlong(stem.toReversed(), HEADING_CHORD * height), lastOf(stem));

/** What there is below the first node. */
export interface Stub {
  /** Along the middle of the bare stem, from that node. */
  path: Path;
  headingDeg: number;
  /** It ends in something wider: roots, or a thing that covers it. */
  widens: boolean;
}

export function stubOf(silhouette: Silhouette, main: Path, width: number): Stub {
  const height = chordLength(main);
  const path = [main[0]];
  let heading = outwardDeg(main.toReversed(), height);
  const stride = Math.max(1.5, width / 2);
  while (path.length * stride < PAST_END * height) {
    const ahead = step(lastOf(path), heading, stride);
    const place = [0, 0.5, -0.5]
      .map((aside) => step(ahead, heading + 90, aside * width))
      .find((each) => silhouette.has(each));
    if (!place) break;
    const { breadth, middle } = breadthAt(silhouette, place, heading + 90, 3 * width);
    if (breadth > 2.2 * width + 1) return { path, headingDeg: heading, widens: true };
    path.push(middle);
    if (path.length > 6) heading = headingDeg(path[path.length - 6], middle);
  }
  return { path, headingDeg: heading, widens: false };
}

/** Whether a stem goes on to the picture's edge. Roots and leaves may cross the edge, and cost no trait anything. */
export function runsOutOfFrame(
  silhouette: Silhouette,
  { stems, pods, stub }: { stems: readonly Path[]; pods: readonly Point[]; stub?: Stub },
  stemAt: StemMap,
): boolean {
  const height = chordLength(stems[0]);
  const edge = silhouette.edgePlaces();
  const ahead = (end: Point, heading: number, reach: number): Point[] =>
    edge.filter(
      (place) =>
        distance(end, place) < reach &&
        (distance(end, place) < 0.03 * height || turnDeg(heading, headingDeg(end, place)) < 40),
    );
  const isStem = (tip: Point, place: Point): boolean => stemAt(interpolate(tip, place, 0.8)) > STEM_BELIEF;
  const [base, baseDeg] = stub
    ? [lastOf(stub.path), stub.headingDeg]
    : [stems[0][0], outwardDeg(stems[0].toReversed(), height)];
  // Roots bear no pods.
  const isBelowBase = (place: Point): boolean =>
    distance(base, place) < 0.06 * height ||
    isStem(base, place) ||
    pods.some((pod) => distance(pod, place) < 0.8 * distance(base, place));
  const internode = (stem: Path): number => Math.max(...segmentLengths(stem), ...segmentLengths(stems[0]));
  return (
    ahead(base, baseDeg, PAST_END * height).some(isBelowBase) ||
    stems.some((stem) =>
      ahead(lastOf(stem), outwardDeg(stem, height), Math.min(PAST_END * height, internode(stem))).some((place) =>
        isStem(lastOf(stem), place),
      ),
    )
  );
}

/** In levels of 255. Tape, paper and skin are smooth, and roots and soil are not. */
const SMOOTH = 9;

function isSolidAt(silhouette: Silhouette, centre: Point, radius: number): boolean {
  const places = [
    centre,
    ...Array.from({ length: 12 }, (_, turn) => step(centre, 30 * turn, turn % 3 === 0 ? radius / 2 : radius)),
  ];
  if (places.some((place) => silhouette.kindAt(place) === BACKDROP)) return false;
  return deviation(places.map((place) => sampleChannel(silhouette.picture, ...place, 1))) < SMOOTH;
}

const FAN_DEG = [0, 20, -20, 40, -40, 60, -60];
/** Of the plant's height: how far from a stem's end a thing can lie and still hide more of it. */
const COVER_REACH = 0.1;

/** Whether the plant runs on from a place to a solid, smooth thing that has none of its colours. */
function meetsForeignThing(
  silhouette: Silhouette,
  end: Point,
  heading: number,
  width: number,
  height: number,
): boolean {
  return FAN_DEG.some((turn) => {
    for (let far = 1, bare = 0; far < COVER_REACH * height + 2 * width && bare < width / 2; far++) {
      const place = step(end, heading + turn, far);
      const kind = silhouette.kindAt(place);
      if (kind === BACKDROP) bare++;
      if (kind === OTHER && isSolidAt(silhouette, place, width + 0.5)) return true;
    }
    return false;
  });
}

/** Tape can be of the plant's own colour, so just past the stem's end any solid, smooth thing counts. */
export function isBaseCovered(
  silhouette: Silhouette,
  { path, headingDeg: heading }: Stub,
  main: Path,
  width: number,
): boolean {
  const [end, radius] = [lastOf(path), 0.9 * width + 0.5];
  return (
    [1.2, 2, 3].some((ahead) =>
      FAN_DEG.some((turn) => isSolidAt(silhouette, step(end, heading + turn, ahead * radius), radius)),
    ) || meetsForeignThing(silhouette, end, heading, width, chordLength(main))
  );
}

export const isTipCovered = (silhouette: Silhouette, main: Path, width: number): boolean =>
  meetsForeignThing(silhouette, lastOf(main), outwardDeg(main, chordLength(main)), width, chordLength(main));

/** Labs cut at the cotyledon node, so a clean cut that lies a whole internode below the first node may be the true base. */
export function mayBeCutAtNode(silhouette: Silhouette, stub: Stub, main: Path, width: number): boolean {
  const { path, headingDeg: heading } = stub;
  const length = chordLength(path);
  if (stub.widens || length < 0.05 * chordLength(main) || length < 0.85 * median(segmentLengths(main))) return false;
  // A taproot tapers, and has side roots.
  const isBlunt =
    breadthAt(silhouette, pointAlong(path.toReversed(), width), heading + 90, 3 * width).breadth > 0.85 * width;
  const around = [
    ...path.flatMap((place) => [90, -90].map((turn) => step(place, heading + turn, 2 * width))),
    ...[-60, -30, 0, 30, 60].flatMap((turn) => [1.5, 3].map((far) => step(lastOf(path), heading + turn, far * width))),
  ];
  return isBlunt && around.every((place) => silhouette.kindAt(place) === BACKDROP);
}
