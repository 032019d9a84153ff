// Sees a photo at the gain that gives its objects the size that the model learned them at.
import type { Size } from '../photo-result';
import type { TileDetectorDescription } from './description';

export interface SizedLook {
  /** Input pixels for each of the photo's. */
  gain: number;
  /** Of the objects that pass their thresholds: their number, their summed scores, and their median side in input pixels. */
  count: number;
  evidence: number;
  side?: number;
  /** They are unlike what the model learned from, whatever their size. */
  isStrange?: boolean;
}

/** Fewer say little of the size of the rest. Where sizes vary, they may be a close view of small things. */
const FEWEST_OBJECTS = { oneSize: 3, anySize: 9 };
const MOST_LOOKS = 4;
const PROBES = [2.5, 0.4];
/** Enlarging a photo further shows nothing new. */
const MOST_GAIN = 2;
const MOST_PIXELS = 40e6;
const LEAST_CHANGE = 1.15;

export async function searchSize<Look extends SizedLook>(
  photo: Size,
  { tiles, familiarity, oneSize }: Pick<TileDetectorDescription, 'tiles' | 'familiarity' | 'oneSize'>,
  lookAt: (gain: number) => Promise<Look>,
): Promise<Look> {
  const first = 'gain' in tiles ? tiles.gain : tiles.longSide / Math.max(photo.width, photo.height);
  let look = await lookAt(first);
  if (!familiarity?.side) return look;
  const { least, usual, most } = familiarity.side;
  const fewest = FEWEST_OBJECTS[oneSize ? 'oneSize' : 'anySize'];
  const largest = Math.max(first, Math.min(MOST_GAIN, Math.sqrt(MOST_PIXELS / (photo.width * photo.height))));
  if (oneSize && look.count < fewest)
    for (const change of PROBES) {
      const probe = await lookAt(Math.min(largest, first * change));
      if (probe.count >= fewest && !probe.isStrange && probe.evidence > look.evidence) look = probe;
    }
  for (let looks = 1; looks < MOST_LOOKS && look.side && look.count >= fewest; looks++) {
    if (look.side >= least && look.side <= most && !(oneSize && look.isStrange)) break;
    const gain = Math.min(largest, (look.gain * usual) / look.side);
    if (Math.max(gain / look.gain, look.gain / gain) < LEAST_CHANGE) break;
    const next = await lookAt(gain);
    if (next.count < fewest) break;
    look = next;
  }
  return look;
}
