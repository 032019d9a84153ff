import { median } from '../numbers';
import type { Scored } from './decode-detections';
import type { TileDetectorDescription } from './description';

/** Fewer could be a close view of young plants. */
const FEWEST_OBJECTS = 9;
/** A closer look is worth its time if the photo has at least this much more detail to give. */
const LEAST_ENLARGEMENT = 1.4;
/** Of the least side: about the size that the model learned from. */
const WANTED_SIDE = 2;

/** The gain to see a photo at next, if what was found at `gain` shows it to be a wide view of many small objects. */
export function closerGain(
  found: readonly Scored[],
  gain: number,
  { closer, thresholds }: Pick<TileDetectorDescription, 'closer' | 'thresholds'>,
): number | undefined {
  if (!closer || gain * LEAST_ENLARGEMENT > 1) return undefined;
  const sure = found.filter(({ label, score }) => label === closer.label && score >= thresholds[label]);
  if (sure.length < FEWEST_OBJECTS) return undefined;
  const side = median(sure.map(({ w, h }) => Math.sqrt(w * h)));
  return side * gain < closer.side ? Math.min(1, (WANTED_SIDE * closer.side) / side) : undefined;
}
