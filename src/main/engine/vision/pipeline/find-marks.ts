import { boxAround, roundBox } from '#core/geometry/box';
import type { Ellipse } from '#core/geometry/ellipse';
import { placeBox, placementThrough, placePoint } from '#core/geometry/placement';
import { centroid, distance, interpolate, type Point } from '#core/geometry/point';
import { round } from '#core/numbers';
import type { Size } from '#core/photo-result';
import { cardCandidates, traceCard } from '#core/picture/card-outline';
import { discCandidates, discColour, traceDisc } from '#core/picture/disc';
import { paleRegions, type PaleRegions } from '#core/picture/pale-regions';
import { CARD } from '#core/scale/card';
import type { Card, ScaleMarks } from '#core/scale/marks';
import type { PhotoPixels } from '../photo-pixels';

/** A disc narrower than this in the overview is traced in a closer window, where it is `CLOSE_DIAMETER` across. */
const ENOUGH_DIAMETER = 28;
const CLOSE_DIAMETER = 48;
/** Below this, in the photo's own pixels, half a pixel is over 2% of the scale, and a crumb looks as round as a disc. */
const SMALLEST_DIAMETER = 20;
/** Of the frame's long side, and of the largest disc: a round thing that is under both is a crumb. */
const CRUMB = { ofFrame: 0.015, ofLargest: 0.4 };
/** Of the level of the plant's lighter parts. */
const DULL = 0.92;
const MOST_CLOSE_LOOKS = 3;
/** A card is traced at the photo's own resolution, up to this width. */
const CARD_WIDTH = 700;

async function traceClosely(photo: PhotoPixels, candidate: Ellipse): Promise<Ellipse | undefined> {
  const gain = Math.max(1, candidate.w / CLOSE_DIAMETER);
  const placement = placementThrough([CLOSE_DIAMETER, CLOSE_DIAMETER], [candidate.cx, candidate.cy], 0, gain);
  const window = await photo.window(placement, 2 * CLOSE_DIAMETER, 2 * CLOSE_DIAMETER);
  const disc = traceDisc(window, {
    ...candidate,
    cx: CLOSE_DIAMETER,
    cy: CLOSE_DIAMETER,
    w: candidate.w / gain,
    h: candidate.h / gain,
  });
  return disc && placeBox(placement, disc);
}

async function findDiscs(photo: PhotoPixels, regions: PaleRegions): Promise<Ellipse[]> {
  const longSide = Math.max(photo.file.width, photo.file.height);
  const discs: Ellipse[] = [];
  let closeLooks = 0;
  for (const candidate of discCandidates(regions)) {
    const inPhoto = placeBox(photo.overviewPlacement, candidate);
    const crumbPx = Math.min(CRUMB.ofFrame * longSide, CRUMB.ofLargest * (discs.at(0)?.w ?? 0));
    if (inPhoto.w < Math.max(SMALLEST_DIAMETER, crumbPx)) break;
    if (candidate.w >= ENOUGH_DIAMETER) {
      const disc = traceDisc(photo.overview, candidate);
      if (disc) discs.push(placeBox(photo.overviewPlacement, disc));
    } else if (closeLooks++ < MOST_CLOSE_LOOKS) {
      const disc = await traceClosely(photo, inPhoto);
      if (disc) discs.push(disc);
    }
  }
  return discs.map(roundBox).sort((a, b) => b.w - a.w);
}

/** The photo's edge would pass for an edge of the frame. */
function isWhollyIn({ width, height }: Size, corners: readonly Point[]): boolean {
  const middle = centroid(corners);
  const outer = corners.map((corner) => interpolate(middle, corner, 1 + 2 * CARD.frame));
  return outer.every(([x, y]) => x > 0 && y > 0 && x < width && y < height);
}

async function findCard(photo: PhotoPixels, regions: PaleRegions): Promise<Card | undefined> {
  for (const candidate of cardCandidates(photo.overview, regions)) {
    const rough = candidate.map((corner) => placePoint(photo.overviewPlacement, corner));
    const widthPx = distance(rough[0], rough[1]);
    const [hull, gain] = [boxAround(rough, 0, 0.15 * widthPx), Math.max(1, widthPx / CARD_WIDTH)];
    const origin: Point = [Math.floor(hull.cx - hull.w / 2), Math.floor(hull.cy - hull.h / 2)];
    const placement = { origin, angleDeg: 0, gain };
    const window = await photo.window(placement, Math.ceil(hull.w / gain), Math.ceil(hull.h / gain));
    const card = traceCard(
      window,
      rough.map(([x, y]) => [(x - origin[0]) / gain, (y - origin[1]) / gain]),
    );
    const corners = card?.corners.map((corner) => placePoint(placement, corner));
    if (card && corners && isWhollyIn(photo.file, corners))
      return { ...card, corners: corners.map(([x, y]) => [round(x, 3), round(y, 3)]) };
  }
  return undefined;
}

/** `plantLevel` is how light the plant's lighter parts are, if that is known. */
export async function findMarks(photo: PhotoPixels, plantLevel = 0): Promise<ScaleMarks> {
  const regions = paleRegions(photo.overview);
  const card = await findCard(photo, regions);
  const toOverview = { origin: [0, 0] as Point, angleDeg: 0, gain: 1 / photo.overviewPlacement.gain };
  const isDull = (disc: Ellipse): boolean =>
    Math.max(...discColour(photo.overview, placeBox(toOverview, disc))) < DULL * plantLevel;
  return {
    discs: (await findDiscs(photo, regions)).map((disc) => (isDull(disc) ? { ...disc, isDull: true } : disc)),
    ...(card && { card }),
  };
}
