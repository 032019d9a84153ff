// What an edit or an undo has changed lights up for a moment.
import { onlyIn, type Difference } from '#core/annotation/differences';
import { cornersOf } from '#core/geometry/box';
import type { PhotoDetail } from '#core/project';
import { storedReview } from '../state/editor';
import { NODE_RADIUS, traceCircle, tracePath, type Brush } from './paint';
import { toScreen, type View } from './view';

const LASTS_MS = 1100;
const FLASH_COLOURS = { gone: '#ff4d4f', come: '#ffffff' };
const MOST_LIT = 200;

let flash: { at: number; gone: Difference; come: Difference } | undefined;

export function flashChange(before: PhotoDetail | null, now: PhotoDetail | null): void {
  if (!before || !now || before.id !== now.id) return void (flash = undefined);
  const [old, fresh] = [storedReview(before), storedReview(now)];
  if (old !== fresh) flash = { at: performance.now(), gone: onlyIn(old, fresh), come: onlyIn(fresh, old) };
}

/** Says whether it is still fading. */
export function paintFlash(brush: Brush, view: View): boolean {
  const left = flash ? 1 - (performance.now() - flash.at) / LASTS_MS : 0;
  if (!flash || left <= 0) return false;
  brush.save();
  Object.assign(brush, { globalAlpha: 0.7 * left, lineWidth: 9, lineCap: 'round', lineJoin: 'round' });
  let lit = 0;
  for (const kind of ['gone', 'come'] as const) {
    const { nodes, links, boxes } = flash[kind];
    brush.strokeStyle = brush.fillStyle = FLASH_COLOURS[kind];
    for (const path of [...links, ...boxes.slice(0, MOST_LIT).map(cornersOf)]) {
      tracePath(brush, view, [...path, path[0]]);
      brush.stroke();
      lit++;
    }
    for (const node of nodes) {
      traceCircle(brush, toScreen(view, node), NODE_RADIUS + 7);
      brush.fill();
      lit++;
    }
  }
  brush.restore();
  return lit > 0;
}
