import { step, type Point } from '#core/geometry/point';
import type { Random } from '#core/random';
import { fillBand, fillEllipse, mottle, type Brush } from './brushes';
import { css, vary, type Colour } from './colour';

const BLACK_CLOTH: Colour = [24, 24, 27];
const SURFACES: readonly Colour[] = [
  [214, 214, 216],
  [190, 204, 226],
  [160, 162, 172],
  [236, 234, 228],
  [134, 150, 178],
  [110, 112, 122],
  [200, 200, 205],
  [176, 186, 208],
  [222, 220, 222],
  [150, 146, 150],
  [204, 196, 192],
  [60, 68, 84],
  [34, 56, 104],
  [140, 60, 76],
  [168, 140, 104],
  [50, 96, 78],
  BLACK_CLOTH,
];

export const anywhere = (brush: Brush, random: Random): Point => [
  random.between(0, brush.canvas.width),
  random.between(0, brush.canvas.height),
];
const longSide = (brush: Brush): number => Math.max(brush.canvas.width, brush.canvas.height);

/** A soft streak of light or shade, as a fold or a reflection makes. */
export function paintSheen(brush: Brush, random: Random, colour: Colour, alpha: number, breadth: number): void {
  const radius = longSide(brush) * random.between(0.15, 0.6);
  brush.save();
  brush.translate(...anywhere(brush, random));
  brush.rotate(random.between(0, Math.PI));
  brush.scale(1, breadth);
  const gradient = brush.createRadialGradient(0, 0, 0, 0, 0, radius);
  gradient.addColorStop(0, css(colour, 1, alpha));
  gradient.addColorStop(1, css(colour, 1, 0));
  brush.fillStyle = gradient;
  brush.fillRect(-radius, -radius, 2 * radius, 2 * radius);
  brush.restore();
}

export function paintCrumbs(brush: Brush, random: Random, count: number, colour: Colour, pxPerCm: number): void {
  for (let index = 0; index < count; index++) {
    const radius = pxPerCm * (0.04 + 0.3 * random.next() ** 5);
    const style = css(colour, random.between(0.6, 1.3), random.between(0.3, 1));
    fillEllipse(brush, anywhere(brush, random), radius * random.between(1, 2.2), radius, random.between(0, 3), style);
  }
}

export function fillCanvas(brush: Brush, colour: Colour): void {
  brush.fillStyle = css(colour);
  brush.fillRect(0, 0, brush.canvas.width, brush.canvas.height);
}

/** The paper's bench: black cloth with folds, weave and a few crumbs of plant. */
export function paintCloth(brush: Brush, random: Random, pxPerCm: number): void {
  fillCanvas(brush, vary(random, BLACK_CLOTH, 0.3));
  paintSheen(brush, random, [90, 90, 96], random.between(0.05, 0.3), 1);
  for (let folds = random.integer(2, 8); folds > 0; folds--) {
    paintSheen(
      brush,
      random,
      random.pick<Colour>([
        [100, 100, 108],
        [0, 0, 0],
      ]),
      random.between(0.1, 0.4),
      random.between(0.01, 0.08),
    );
  }
  paintCrumbs(brush, random, random.integer(5, 70), [150, 130, 100], pxPerCm * 0.6);
}

/** Any other surface that a plant gets laid on: light or dark, clean or dirty, with edges and straws. */
export function paintSurface(brush: Brush, random: Random, pxPerCm: number): void {
  const colour = vary(random, random.pick(SURFACES), 0.12);
  const reach = longSide(brush);
  fillCanvas(brush, colour);
  for (let sheens = random.integer(1, 3); sheens > 0; sheens--) {
    paintSheen(brush, random, vary(random, colour, 0.45), random.between(0.2, 0.8), random.between(0.05, 0.8));
  }
  for (let edges = random.pick([0, 0, 1, 1, 2]); edges > 0; edges--) {
    const outwardDeg = random.chance(0.6) ? random.normal(0, 12) : random.between(0, 360);
    const beyond = vary(
      random,
      random.pick<Colour>([
        [30, 34, 40],
        [50, 66, 76],
        [70, 60, 52],
        [70, 84, 44],
        [190, 190, 190],
      ]),
      0.3,
    );
    let offset = reach * random.between(0.22, 0.45);
    for (let bands = random.integer(1, 5); bands > 0; bands--) {
      const middle = step([brush.canvas.width / 2, brush.canvas.height / 2], outwardDeg, offset + reach / 2);
      const alongDeg = outwardDeg + random.normal(90, 2);
      fillBand(
        brush,
        [step(middle, alongDeg, -reach), step(middle, alongDeg, reach)],
        [reach, reach],
        css(beyond, random.between(0.4, 1.7)),
      );
      offset += pxPerCm * random.between(0.3, 4);
    }
  }
  if (random.chance(0.45)) mottle(brush, random, random.between(1.5, 9), random.between(0.04, 0.3));
  paintCrumbs(
    brush,
    random,
    random.pick([0, 10, 40, 150, 400]),
    random.pick<Colour>([
      [60, 46, 36],
      [170, 120, 84],
      [210, 210, 210],
    ]),
    pxPerCm,
  );
  for (let straws = random.pick([0, 0, 1, 2, 4]); straws > 0; straws--) {
    const [start, angleDeg, length] = [
      anywhere(brush, random),
      random.between(0, 360),
      pxPerCm * random.between(2, 12),
    ];
    const middle = step(start, angleDeg, length);
    const widths = [0.28, 0.2, 0.14].map((widthCm) => widthCm * pxPerCm);
    fillBand(
      brush,
      [start, middle, step(middle, angleDeg + random.normal(0, 15), length)],
      widths,
      css(vary(random, [140, 116, 70], 0.3)),
    );
  }
}
