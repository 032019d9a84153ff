// Drawn plug trays of any colour and any shape of cell, on a table or in a machine.
import { createCanvas } from '@napi-rs/canvas';
import type { Detection } from '#core/detection';
import { fromBoxFrame, type Box } from '#core/geometry/box';
import { step, toRadians, type Point } from '#core/geometry/point';
import { Random } from '#core/random';
import { fillEllipse, mottle, type Brush } from './brushes';
import { css, vary, type Colour } from './colour';
import { paintSheen, paintSurface } from './paint-background';
import { LAB_BENCHES } from './paint-benches';
import { paintClutter, paintPrint } from './paint-clutter';
import { photograph } from './scene';

const [WIDTH, HEIGHT] = [1248, 768];
const PLASTICS: readonly Colour[] = [
  [26, 28, 30],
  [38, 42, 44],
  [60, 66, 70],
  [96, 102, 106],
  [226, 226, 220],
  [190, 192, 186],
  [40, 96, 60],
  [150, 84, 54],
];
const SOILS: readonly Colour[] = [
  [26, 22, 18],
  [44, 34, 26],
  [70, 54, 40],
  [104, 84, 62],
];
const LEAVES: readonly Colour[] = [
  [74, 118, 52],
  [104, 150, 70],
  [140, 180, 110],
  [110, 160, 124],
  [52, 92, 54],
];

interface TrayStyle {
  plastic: Colour;
  soil: Colour;
  leaf: Colour;
  /** Of a cell's side: 0.5 makes it round. */
  cornerRadius: number;
  /** The colour of a raised or soiled rim. */
  rim?: Colour;
  crumbs: number;
  /** In cells' sides. */
  leafLength: number;
  leafBreadth: number;
}

function chooseStyle(random: Random): TrayStyle {
  const plastic = vary(random, random.pick(PLASTICS), 0.15);
  return {
    plastic,
    soil: vary(random, random.pick(SOILS), 0.2),
    leaf: vary(random, random.pick(LEAVES), 0.15),
    cornerRadius: random.pick([0.04, 0.12, 0.25, 0.5, 0.5, 0.5]),
    rim: random.chance(0.6) ? vary(random, random.pick([plastic, [130, 122, 104], [90, 94, 96]]), 0.3) : undefined,
    crumbs: random.pick([2, 10, 40]),
    leafLength: random.pick([0.2, 0.3, 0.45, 0.6, 0.9]),
    leafBreadth: random.between(0.35, 0.8),
  };
}

function paintCell(brush: Brush, random: Random, { cx, cy, w, angleDeg }: Box, style: TrayStyle): void {
  brush.save();
  brush.translate(cx, cy);
  brush.rotate(toRadians(angleDeg));
  brush.beginPath();
  brush.roundRect(-w / 2, -w / 2, w, w, style.cornerRadius * w);
  const shade = brush.createRadialGradient(0, 0, 0.2 * w, 0, 0, 0.6 * w);
  shade.addColorStop(0, css(style.soil, random.between(0.8, 1.25)));
  shade.addColorStop(1, css(style.soil, random.between(0.35, 0.9)));
  brush.fillStyle = shade;
  brush.fill();
  if (style.rim) {
    brush.lineWidth = w * random.between(0.03, 0.09);
    brush.strokeStyle = css(style.rim, random.between(0.8, 1.5), random.between(0.5, 1));
    brush.stroke();
  }
  for (let crumb = 0; crumb < 30 + style.crumbs; crumb++) {
    const colour =
      crumb < 30 ? css(style.soil, random.between(0.3, 2.2)) : css([200, 190, 170], random.between(0.4, 1.1));
    const radius = w * random.between(0.008, crumb < 30 ? 0.05 : 0.025);
    const place = step([0, 0], random.between(0, 360), 0.47 * w * Math.sqrt(random.next()));
    fillEllipse(brush, place, radius * random.between(1, 2), radius, random.between(0, 3), colour);
  }
  brush.restore();
}

/** Two cotyledons, and perhaps true leaves across them. */
function paintSeedling(brush: Brush, random: Random, cell: Box, style: TrayStyle): void {
  const length = cell.w * style.leafLength * random.between(0.5, 1.25);
  const centre = step([cell.cx, cell.cy], random.between(0, 360), cell.w * random.between(0, 0.25));
  const headingDeg = random.between(0, 360);
  for (const turnDeg of [0, 180, 90, 270].slice(0, random.pick([2, 2, 3, 4]))) {
    const [angleDeg, half] = [headingDeg + turnDeg + random.normal(0, 18), (length / 2) * random.between(0.7, 1.1)];
    const [middle, colour] = [step(centre, angleDeg, half), vary(random, style.leaf, 0.15)];
    const leaf = (place: Point, share: number, fill: string): void =>
      fillEllipse(brush, place, half, half * style.leafBreadth * share, toRadians(angleDeg), fill);
    leaf(step(middle, 60, 0.15 * half), 1.1, css([0, 0, 0], 1, 0.4));
    leaf(middle, 1, css(colour));
    leaf(step(middle, angleDeg + 90, 0.2 * half), 0.5, css(colour, random.between(0.8, 1.3), 0.6));
    leaf(middle, 0.06, css(colour, 1.35));
  }
}

/** One photo in seven shows no tray. */
export async function drawTrayPhoto(seed: number): Promise<{ jpeg: Buffer; boxes: Detection[] }> {
  const random = new Random(seed);
  const canvas = createCanvas(WIDTH, HEIGHT);
  const brush = canvas.getContext('2d');
  random.pick([...LAB_BENCHES, paintSurface, paintSurface, paintSurface])(brush, random, random.between(8, 25));
  paintClutter(brush, random);
  const style = chooseStyle(random);
  const pitch = 42 * 3 ** random.next();
  const [columns, rows] = [WIDTH, HEIGHT].map((side) =>
    Math.max(3, Math.floor((side / pitch) * random.between(0.5, 1))),
  );
  const tray = {
    cx: WIDTH / 2 + (WIDTH - columns * pitch) * random.between(-0.4, 0.4),
    cy: HEIGHT / 2 + (HEIGHT - rows * pitch) * random.between(-0.4, 0.4),
    w: (columns + random.between(0.1, 0.8)) * pitch,
    h: (rows + random.between(0.1, 0.8)) * pitch,
    angleDeg: random.normal(0, 2),
  };
  const [side, emergence] = [pitch * random.between(0.74, 0.92), random.between(0.15, 0.9)];
  const cells = Array.from({ length: random.chance(0.15) ? 0 : columns * rows }, (_, index): Detection => {
    const [column, row] = [(index % columns) - (columns - 1) / 2, Math.floor(index / columns) - (rows - 1) / 2];
    const [cx, cy] = fromBoxFrame(tray, [column * pitch, row * pitch]);
    return { label: random.chance(emergence) ? 'germinated' : 'ungerminated', cx, cy, w: side, h: side, angleDeg: 0 };
  });
  if (cells.length === 0 && random.chance(0.7))
    paintPrint(brush, random, WIDTH * random.between(0.5, 1), HEIGHT, 16 * 6 ** random.next());
  else if (cells.length > 0) {
    brush.save();
    brush.translate(tray.cx, tray.cy);
    brush.rotate(toRadians(tray.angleDeg));
    brush.beginPath();
    brush.roundRect(-tray.w / 2, -tray.h / 2, tray.w, tray.h, 0.2 * pitch);
    brush.fillStyle = css(style.plastic);
    brush.fill();
    brush.restore();
  }
  const hasDrains = style.cornerRadius === 0.5 && random.chance(0.5);
  for (const cell of cells) {
    paintCell(brush, random, { ...cell, angleDeg: tray.angleDeg }, style);
    const corner = step([cell.cx, cell.cy], tray.angleDeg + 45, pitch / Math.SQRT2);
    if (hasDrains) fillEllipse(brush, corner, 0.06 * pitch, 0.06 * pitch, 0, css(style.plastic, 0.4));
  }
  mottle(brush, random, random.between(1, 3), random.between(0.05, 0.3));
  for (const cell of cells) if (cell.label === 'germinated') paintSeedling(brush, random, cell, style);
  for (const colour of [
    [255, 255, 255],
    [0, 0, 0],
  ] as const)
    paintSheen(brush, random, colour, random.between(0, 0.3), 0.7);
  const camera = { blurPx: random.between(0.4, 1.3), noise: random.between(0, 4), quality: random.integer(70, 95) };
  const isShown = ({ cx, cy }: Box): boolean => cx > 0 && cy > 0 && cx < WIDTH && cy < HEIGHT;
  return { jpeg: await photograph(canvas, random, camera), boxes: cells.filter(isShown) };
}
