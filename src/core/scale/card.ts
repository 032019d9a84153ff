// The scale card: a black frame on white, with its width in a row of bars. Places are in widths of the frame's middle line.
import { fitHomography, type Homography } from '../geometry/homography';
import { centroid, distance, scale, subtract, type Point } from '../geometry/point';
import type { Card } from './marks';

export const CARD = { height: 2 / 3, frame: 0.07, margin: 0.05 };
export const CARD_CORNERS: readonly Point[] = [
  [0, 0],
  [1, 0],
  [1, CARD.height],
  [0, CARD.height],
];
const [SIZE_BITS, CHECK_BITS] = [9, 7];
const BARS = { left: 0.1, top: 0.075, width: 0.05, height: 0.06 };
export const BAR_CENTRES: readonly Point[] = Array.from({ length: SIZE_BITS + CHECK_BITS }, (_, bar) => [
  BARS.left + (bar + 0.5) * BARS.width,
  BARS.top + BARS.height / 2,
]);
/** What is free for an id and its QR code. */
export const CARD_FACE = { left: 0.07, top: 0.15, width: 0.86, height: 0.45 };

/** CRC-7, from a start that gives no card all white bars or all black. */
function checkOf(widthMm: number): number {
  let check = 0b1010011;
  for (let bit = SIZE_BITS - 1; bit >= 0; bit--)
    check = ((check << 1) & 0x7f) ^ (((check >> 6) ^ (widthMm >> bit)) & 1 ? 0x09 : 0);
  return check;
}

/** Which bars are black. */
export function barsOf(widthMm: number): boolean[] {
  const code = (widthMm << CHECK_BITS) | checkOf(widthMm);
  return BAR_CENTRES.map((_, bar) => ((code >> (BAR_CENTRES.length - 1 - bar)) & 1) === 1);
}

export function widthMmOf(bars: readonly boolean[]): number | undefined {
  const code = bars.reduce((bits, isBlack) => (bits << 1) | Number(isBlack), 0);
  const widthMm = code >> CHECK_BITS;
  return widthMm > 0 && checkOf(widthMm) === code % 2 ** CHECK_BITS ? widthMm : undefined;
}

/** How far the paper reaches past the frame's middle line. */
export const CARD_EDGE = CARD.frame / 2 + CARD.margin;

/** At its true size when it is printed. */
export function cardSvg(widthMm: number): string {
  const [width, height] = [1, CARD.height].map((side) => side + 2 * CARD_EDGE);
  const bars = barsOf(widthMm).flatMap((isBlack, bar) =>
    isBlack ? `M${BARS.left + bar * BARS.width} ${BARS.top}h${BARS.width}v${BARS.height}h${-BARS.width}z` : [],
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width * widthMm}mm" height="${height * widthMm}mm" viewBox="${-CARD_EDGE} ${-CARD_EDGE} ${width} ${height}">
<rect x="${-CARD_EDGE}" y="${-CARD_EDGE}" width="${width}" height="${height}" fill="#fff"/>
<rect width="1" height="${CARD.height}" fill="none" stroke="#000" stroke-width="${CARD.frame}"/><path d="${bars.join('')}"/></svg>`;
}

export const cardWidthPx = ({ corners: [a, b, c, d] }: Card): number => (distance(a, b) + distance(d, c)) / 2;

/** From pixels that count from the card's middle to centimetres on the bench. */
export function benchPlaneOf({ corners, widthCm }: Card): { middle: Point; homography: Homography } {
  const middle = centroid(corners);
  const homography = fitHomography(
    corners.map((corner) => subtract(corner, middle)),
    CARD_CORNERS.map((corner) => scale(corner, widthCm)),
  );
  return { middle, homography };
}
