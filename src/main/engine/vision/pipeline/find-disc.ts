import type { Ellipse } from '#core/geometry/ellipse';
import { placeBox, placementThrough } from '#core/geometry/placement';
import type { Disc } from '#core/photo-result';
import { chooseDisc, discCandidates, traceDisc } from '#core/picture/disc';
import type { PhotoPixels } from '../photo-pixels';

/** A disc narrower than this in the overview is traced in a closer window, where it is `CLOSE_DIAMETER` across. */
const ENOUGH_DIAMETER = 28;
const CLOSE_DIAMETER = 48;
/** Below this, in the photo's own pixels, half a pixel is over 2% of the scale, and a crumb looks as round as a disc. */
const SMALLEST_DIAMETER = 20;
const MOST_CLOSE_LOOKS = 3;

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

export async function findDisc(photo: PhotoPixels): Promise<Disc> {
  const discs: Ellipse[] = [];
  let closeLooks = 0;
  for (const candidate of discCandidates(photo.overview)) {
    const inPhoto = placeBox(photo.overviewPlacement, candidate);
    if (inPhoto.w < Math.max(SMALLEST_DIAMETER, 0.4 * (discs.at(0)?.w ?? 0))) break;
    if (candidate.w >= ENOUGH_DIAMETER) {
      const disc = traceDisc(photo.overview, candidate);
      if (disc) discs.push(placeBox(photo.overviewPlacement, disc));
    } else if (closeLooks++ < MOST_CLOSE_LOOKS) {
      const disc = await traceClosely(photo, inPhoto);
      if (disc) discs.push(disc);
    }
  }
  return chooseDisc(discs);
}
