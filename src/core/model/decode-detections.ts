import { NODE, type Detection } from '../detection';
import { intersectionOverUnion } from '../geometry/overlap';
import { placeBox, placePoint, type Placement } from '../geometry/placement';
import type { Point } from '../geometry/point';
import { BoxIndex } from './box-index';
import { BOX_COLUMNS, SCORE_COLUMN, type Decoding } from './description';
import { suppressGaussianOverlaps } from './gaussian-overlap';

export type Scored = Detection & { score: number };

type Overlaps = Pick<Decoding, 'overlaps' | 'overlapAcrossClasses'>;

/** The IoU above which two detections are one object. */
const overlapLimit = ({ overlaps, overlapAcrossClasses }: Overlaps, a: Scored, b: Scored): number =>
  (a.label === b.label ? (overlaps as Partial<typeof overlaps>)[a.label] : overlapAcrossClasses) ?? 1;

/** Keeps the best of each group of overlapping detections. */
export function suppressOverlaps(detections: readonly Scored[], limits: Overlaps): Scored[] {
  const kept = new BoxIndex<Scored>();
  return detections
    .toSorted((a, b) => b.score - a.score)
    .filter((candidate) => {
      const isRepeat = kept.near(candidate).some((other) => {
        const limit = overlapLimit(limits, other, candidate);
        return limit < 1 && intersectionOverUnion(other, candidate) > limit;
      });
      if (!isRepeat) kept.insert(candidate);
      return !isRepeat;
    });
}

/** Turns one image's output into detections in the photo, where `placement` lays the network's input. */
export function decodeDetections(
  output: Float32Array,
  description: Decoding,
  placement: Placement,
  leastScore: (label: string) => number,
): Scored[] {
  const { columns, classes } = description;
  const hasHints = columns.includes('parentX');
  const links = columns.filter((name) => /^link\d$/.test(name));
  const candidates: Scored[] = [];
  for (let start = 0; start < output.length; start += columns.length) {
    // Cells that are no peak come with a score of next to nothing, whatever the threshold.
    if (!(output[start + SCORE_COLUMN] >= 1e-3)) continue;
    const [cx, cy, w, h, angleDeg, score, classIndex] = output.subarray(start, start + BOX_COLUMNS.length);
    const label = classes.at(classIndex);
    if (label === undefined || score < leastScore(label) || !Number.isFinite(cx + cy + w + h + angleDeg)) continue;
    const detection: Scored = { label, score, ...placeBox(placement, { cx, cy, w, h, angleDeg }) };
    if (label === NODE && hasHints) {
      detection.angleDeg = 0;
      const read = (name: string): number => output[start + columns.indexOf(name)];
      const placeOf = (name: string): Point => placePoint(placement, [read(`${name}X`), read(`${name}Y`)]);
      detection.hints = {
        parent: placeOf('parent'),
        links: links.map((name) => ({ place: placeOf(name), chance: read(name) })),
        base: read('base'),
        onMainStem: read('onMainStem'),
        tip: read('tip'),
        junction: read('junction'),
      };
    }
    candidates.push(detection);
  }
  const kept = suppressOverlaps(candidates, description);
  return description.gaussianOverlap ? suppressGaussianOverlaps(kept, description.gaussianOverlap) : kept;
}

/** Turns the output for an input that was upside down into that for the input the right way up, in place. */
export function rightWayUp(output: Float32Array, { columns }: Decoding, height: number): Float32Array {
  for (const [column, name] of columns.entries()) {
    if (name !== 'cy' && !name.endsWith('Y') && name !== 'angleDeg') continue;
    for (let at = column; at < output.length; at += columns.length)
      output[at] = (name === 'angleDeg' ? 180 : height) - output[at];
  }
  return output;
}
