import type { Random } from '#core/random';
import { fillEllipse, type Brush } from './brushes';
import { css, vary } from './colour';
import { anywhere } from './paint-background';

const LETTERS = [...'ABDEGHOPQRabdegnopqu00112345678889   '];

/** A printed list, whose letters lie in rows and columns as a tray's cells do. */
export function paintPrint(brush: Brush, random: Random, width: number, height: number, linePx: number): void {
  brush.fillStyle = css([238, 238, 234]);
  brush.fillRect(0, 0, width, height);
  brush.fillStyle = css([24, 24, 28]);
  brush.font = `${random.pick(['', 'bold '])}${Math.round(linePx * random.between(0.55, 0.9))}px ${random.pick(['sans-serif', 'serif', 'monospace'])}`;
  const line = (): string => Array.from({ length: (2 * width) / linePx }, () => random.pick(LETTERS)).join('');
  const repeated = random.chance(0.5) && line();
  for (let y = 1.5 * linePx; y < height - linePx / 2; y += linePx)
    brush.fillText(repeated || line(), linePx, y, width - 2 * linePx);
}

/** What lies round a thing in a lab: rails, plates with holes, screws and paper. */
export function paintClutter(brush: Brush, random: Random): void {
  for (let left = random.pick([0, 3, 8, 16]); left > 0; left--) {
    brush.save();
    brush.translate(...anywhere(brush, random));
    brush.rotate(random.pick([0, Math.PI / 2, random.between(0, Math.PI)]));
    const [length, breadth] = [random.between(60, 700), random.between(10, 260)];
    const metal = vary(
      random,
      random.pick([
        [190, 194, 196],
        [40, 42, 46],
        [120, 124, 126],
      ] as const),
      0.2,
    );
    if (random.chance(0.2)) paintPrint(brush, random, length, breadth + 100, random.between(12, 70));
    else {
      brush.fillStyle = css(metal);
      brush.fillRect(0, 0, length, breadth);
      const [gap, radius] = [random.between(25, 140), random.between(2, 13)];
      for (let groove = random.integer(0, 4); groove > 0; groove--) {
        brush.fillStyle = css(metal, random.between(0.2, 1.4));
        brush.fillRect(0, random.between(0, breadth), length, random.between(1, 12));
      }
      for (let y = gap / 2; y < breadth; y += gap)
        for (let x = gap / 2; x < length; x += gap) fillEllipse(brush, [x, y], radius, radius, 0, css([16, 16, 18]));
    }
    brush.restore();
  }
}
