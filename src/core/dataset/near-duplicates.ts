import { Matrix, solve } from 'ml-matrix';
import { clamp } from '../numbers';

/** A fingerprint is the photo in grey, squeezed to a square of this side. */
export const PRINT_SIDE = 48;
const BLOCK = 6;
const BLOCKS = PRINT_SIDE / BLOCK;
/** The outermost pixels are left out of a comparison, as a shifted photo has others there. */
const MARGIN = 2;
/** Between two sketches of length 1. */
const NEAR_SKETCH = 0.5;
const CANDIDATES = 3;
const ALIGNMENT_STEPS = 5;
/** In pixels of the fingerprint: after a smaller step, the alignment has settled. */
const SETTLED = 0.15;
/** In grey levels: a block that varies less is bare background. */
const LEAST_DETAIL = 1.5;
/** A block differs if this share of its detail is left once the photos are laid over each other. */
const DIFFERING_BLOCK = 0.5;
const MOST_DIFFERING = 0.15;

export interface Fingerprint {
  print: Uint8Array;
  /** The blocks' brightness, about its mean and scaled to length 1, to find candidates quickly. */
  sketch: Float32Array;
}

const blockOf = (x: number, y: number): number => Math.floor(y / BLOCK) * BLOCKS + Math.floor(x / BLOCK);

export function fingerprintOf(print: Uint8Array): Fingerprint {
  const sums = new Float32Array(BLOCKS ** 2);
  for (let at = 0; at < print.length; at++) sums[blockOf(at % PRINT_SIDE, at / PRINT_SIDE)] += print[at];
  const middle = sums.reduce((total, value) => total + value) / sums.length;
  const length = Math.hypot(...sums.map((value) => value - middle));
  return { print, sketch: sums.map((value) => (value - middle) / length) };
}

/** A blank picture's sketch is not a number, and is near to none. */
function sketchDistance(a: Float32Array, b: Float32Array, most: number): number {
  let total = 0;
  for (let at = 0; at < a.length && total < most; at++) total += (a[at] - b[at]) ** 2;
  return total;
}

/** Blurred a little, so that a shift by part of a pixel can be undone. */
function softened(print: Uint8Array): Float32Array {
  const soft = Float32Array.from(print);
  for (const step of [1, PRINT_SIDE]) {
    const from = soft.slice();
    for (let at = step; at < soft.length - step; at++)
      soft[at] = (from[at - step] + 2 * from[at] + from[at + step]) / 4;
  }
  return soft;
}

/** The picture under a small shift, zoom and turn about its middle. */
function warped(picture: Float32Array, [dx, dy, zoom, turn]: readonly number[]): Float32Array {
  const moved = new Float32Array(picture.length);
  for (let at = 0; at < moved.length; at++) {
    const u = (at % PRINT_SIDE) - PRINT_SIDE / 2;
    const v = Math.floor(at / PRINT_SIDE) - PRINT_SIDE / 2;
    const x = clamp(PRINT_SIDE / 2 + u + dx + zoom * u - turn * v, 0, PRINT_SIDE - 1.001);
    const y = clamp(PRINT_SIDE / 2 + v + dy + zoom * v + turn * u, 0, PRINT_SIDE - 1.001);
    const corner = Math.floor(y) * PRINT_SIDE + Math.floor(x);
    const right = x - Math.floor(x);
    const upper = picture[corner] + (picture[corner + 1] - picture[corner]) * right;
    const below = corner + PRINT_SIDE;
    moved[at] = upper + (picture[below] + (picture[below + 1] - picture[below]) * right - upper) * (y - Math.floor(y));
  }
  return moved;
}

/** One Lucas-Kanade step: the least-squares motion (4 values, times the gain), gain and offset that make `b` into `a`. */
function fit(a: Float32Array, b: Float32Array): number[] {
  const terms = new Float64Array(7).fill(1);
  const sums = new Float64Array(6 * 7);
  for (let y = MARGIN; y < PRINT_SIDE - MARGIN; y++) {
    for (let x = MARGIN + (y % 2); x < PRINT_SIDE - MARGIN; x += 2) {
      const at = y * PRINT_SIDE + x;
      terms[0] = (b[at + 1] - b[at - 1]) / 2;
      terms[1] = (b[at + PRINT_SIDE] - b[at - PRINT_SIDE]) / 2;
      terms[2] = terms[0] * (x - PRINT_SIDE / 2) + terms[1] * (y - PRINT_SIDE / 2);
      terms[3] = terms[1] * (x - PRINT_SIDE / 2) - terms[0] * (y - PRINT_SIDE / 2);
      terms[4] = b[at];
      terms[6] = a[at];
      for (let row = 0; row < 6; row++)
        for (let column = row; column < 7; column++) sums[row * 7 + column] += terms[row] * terms[column];
    }
  }
  const rows = [0, 1, 2, 3, 4, 5];
  // The 1 on the diagonal keeps a picture with no detail along one axis solvable.
  const normal = rows.map((i) => rows.map((j) => sums[Math.min(i, j) * 7 + Math.max(i, j)] + Number(i === j)));
  return solve(new Matrix(normal), Matrix.columnVector(rows.map((row) => sums[row * 7 + 6]))).to1DArray();
}

/** Each block's variance. */
function detailOf(picture: Float32Array): Float64Array {
  const [counts, sums, squares] = [0, 1, 2].map(() => new Float64Array(BLOCKS ** 2));
  for (let y = MARGIN; y < PRINT_SIDE - MARGIN; y++) {
    for (let x = MARGIN; x < PRINT_SIDE - MARGIN; x++) {
      const block = blockOf(x, y);
      counts[block]++;
      sums[block] += picture[y * PRINT_SIDE + x];
      squares[block] += picture[y * PRINT_SIDE + x] ** 2;
    }
  }
  return squares.map((square, block) => square / counts[block] - (sums[block] / counts[block]) ** 2);
}

/**
 * The share of the blocks with detail that still differ once the photos are aligned and equally exposed. Photos of one bench
 * agree in most pixels whatever the plant, so a hash or a correlation of the whole would tie them all together.
 */
function differingShare(first: Uint8Array, second: Uint8Array): number {
  const [a, b] = [softened(first), softened(second)];
  let [motion, moved, gain] = [[0, 0, 0, 0], b, 1];
  for (let step = 0; step < ALIGNMENT_STEPS; step++) {
    const found = fit(a, moved);
    gain = found[4];
    if (!(gain > 0.3)) return 1;
    motion = motion.map((value, index) => value + found[index] / gain);
    moved = warped(b, motion);
    if (Math.hypot(found[0], found[1], (found[2] * PRINT_SIDE) / 2, (found[3] * PRINT_SIDE) / 2) < SETTLED * gain)
      break;
  }
  const exposed = moved.map((value) => value * gain);
  const [inA, inB, left] = [a, exposed, a.map((value, at) => value - exposed[at])].map(detailOf);
  const detail = inA.map((value, block) => Math.max(value, inB[block]));
  const detailed = [...detail.keys()].filter((block) => detail[block] > LEAST_DETAIL ** 2);
  const differing = detailed.filter((block) => left[block] > DIFFERING_BLOCK ** 2 * detail[block]);
  return detailed.length > 0 ? differing.length / detailed.length : 1;
}

/** Those of `others` that are the same picture: resized, recompressed, exposed otherwise, or taken again from the same place. */
export function nearDuplicatesOf<Other extends Fingerprint>(photo: Fingerprint, others: readonly Other[]): Other[] {
  let nearest: { other: Other; distance: number }[] = [];
  let most = NEAR_SKETCH ** 2;
  for (const other of others) {
    const distance = sketchDistance(photo.sketch, other.sketch, most);
    if (!(distance < most)) continue;
    nearest = [...nearest, { other, distance }].sort((a, b) => a.distance - b.distance).slice(0, CANDIDATES);
    if (nearest.length === CANDIDATES) most = nearest[CANDIDATES - 1].distance;
  }
  return nearest.map(({ other }) => other).filter(({ print }) => differingShare(photo.print, print) <= MOST_DIFFERING);
}
