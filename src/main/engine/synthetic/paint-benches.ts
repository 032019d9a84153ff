// The benches that labs have besides black cloth.
import { toRadians } from '#core/geometry/point';
import type { Random } from '#core/random';
import { mottle, type Brush } from './brushes';
import { css, mix, vary, type Colour } from './colour';
import { anywhere, fillCanvas, paintCloth, paintCrumbs, paintSheen } from './paint-background';

const CLOTHS: readonly Colour[] = [
  [20, 20, 22],
  [38, 38, 44],
  [24, 44, 120],
  [30, 84, 160],
  [130, 24, 32],
  [26, 84, 54],
  [92, 92, 96],
];
const PAPERS: readonly Colour[] = [
  [244, 244, 242],
  [226, 228, 232],
  [206, 204, 198],
  [178, 146, 104],
  [170, 200, 226],
];
const WOODS: readonly Colour[] = [
  [196, 160, 112],
  [150, 104, 64],
  [104, 70, 46],
  [216, 194, 156],
];

/** Paints in a frame whose origin is somewhere in the picture, and which lies nearly along its sides or at any angle. */
function turned(brush: Brush, random: Random, paint: (reach: number) => void): void {
  brush.save();
  brush.translate(...anywhere(brush, random));
  brush.rotate(toRadians(random.chance(0.7) ? random.pick([0, 90]) + random.normal(0, 5) : random.between(0, 180)));
  paint(Math.hypot(brush.canvas.width, brush.canvas.height));
  brush.restore();
}

function paintGrid(brush: Brush, reach: number, pitch: number, line: number, style: string): void {
  brush.fillStyle = style;
  for (let along = -reach; along < reach; along += pitch) {
    brush.fillRect(along, -reach, line, 2 * reach);
    brush.fillRect(-reach, along, 2 * reach, line);
  }
}

function paintFolds(brush: Brush, random: Random, colour: Colour, count: number): void {
  for (let fold = 0; fold < count; fold++)
    paintSheen(
      brush,
      random,
      random.pick<Colour>([mix(colour, [255, 255, 255], 0.35), [0, 0, 0]]),
      random.between(0.05, 0.35),
      random.pick([0.004, 0.02, 0.06, 0.8]),
    );
}

function paintDyedCloth(brush: Brush, random: Random, pxPerCm: number): void {
  const colour = vary(random, random.pick(CLOTHS), 0.2);
  fillCanvas(brush, colour);
  paintFolds(brush, random, colour, random.integer(1, 12));
  mottle(brush, random, random.between(0.8, 2), random.between(0.02, 0.16));
  paintCrumbs(brush, random, random.integer(0, 150), [170, 156, 130], pxPerCm * 0.6);
}

/** Plain, creased or squared, and perhaps of several sheets. */
function paintPaper(brush: Brush, random: Random, pxPerCm: number): void {
  const colour = vary(random, random.pick(PAPERS), 0.04);
  fillCanvas(brush, colour);
  paintFolds(brush, random, colour, random.integer(1, 5));
  const pitchCm = random.pick([0, 0, 0, 1, 5, 10, 30]);
  if (pitchCm > 0)
    turned(brush, random, (reach) =>
      paintGrid(
        brush,
        reach,
        Math.max(5, pitchCm * pxPerCm),
        random.between(0.5, 1.5),
        css(vary(random, [70, 80, 100], 0.4), 1, random.between(0.2, 0.8)),
      ),
    );
  paintCrumbs(brush, random, random.integer(0, 80), [90, 70, 50], pxPerCm * 0.7);
}

function paintWood(brush: Brush, random: Random, pxPerCm: number): void {
  const colour = vary(random, random.pick(WOODS), 0.1);
  fillCanvas(brush, colour);
  turned(brush, random, (reach) => {
    for (let across = -reach; across < reach; across += random.between(1, 9)) {
      brush.fillStyle = css(colour, random.between(0.65, 1.2), random.between(0.1, 0.6));
      brush.fillRect(random.between(-1.5, 0) * reach, across, random.between(0.5, 2) * reach, random.between(0.7, 5));
    }
    brush.fillStyle = css(colour, 0.35);
    const plank = pxPerCm * random.between(9, 60);
    for (let across = -reach; across < reach; across += plank)
      brush.fillRect(-reach, across, 2 * reach, random.between(0.05, 0.3) * pxPerCm);
  });
  paintCrumbs(brush, random, random.integer(0, 20), mix(colour, [0, 0, 0], 0.4), 2 * pxPerCm);
  paintFolds(brush, random, colour, 1);
}

function paintWireMesh(brush: Brush, random: Random, pxPerCm: number): void {
  fillCanvas(
    brush,
    vary(
      random,
      random.pick<Colour>([
        [40, 40, 40],
        [84, 76, 66],
        [150, 150, 146],
      ]),
      0.25,
    ),
  );
  mottle(brush, random, random.between(3, 14), random.between(0, 0.25));
  const metal = css(
    vary(
      random,
      random.pick<Colour>([
        [176, 178, 180],
        [130, 120, 104],
        [50, 90, 60],
      ]),
      0.15,
    ),
  );
  turned(brush, random, (reach) =>
    paintGrid(brush, reach, Math.max(5, pxPerCm * random.between(1.2, 8)), pxPerCm * random.between(0.1, 0.36), metal),
  );
}

export const LAB_BENCHES = [
  paintCloth,
  paintDyedCloth,
  paintDyedCloth,
  paintPaper,
  paintPaper,
  paintWood,
  paintWireMesh,
];
