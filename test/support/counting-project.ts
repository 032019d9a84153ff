import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { writeRoLabelImg } from '#core/formats/rolabelimg';
import { Random } from '#core/random';
import { internode } from './command-line';

/** Where the two seeds of every photo lie: [cx, cy, w, h, angleDeg]. */
export const SEEDS = [
  [60, 60, 40, 20, 0],
  [200, 120, 60, 40, 30],
];

/** A project of the task custom, with ten photos and their labels. The photos are noise, so that no two are near-duplicates. */
export async function countingProject(folder) {
  const [card, project] = [join(folder, 'card'), join(folder, 'seeds')];
  mkdirSync(card);
  const shapes = SEEDS.map(([cx, cy, w, h, angleDeg]) => ({ label: 'seed', cx, cy, w, h, angleDeg }));
  for (let index = 0; index < 10; index++) {
    const random = new Random(index);
    const labels = { name: `tray ${index}.png`, size: { width: 320, height: 240 }, shapes };
    const blotches = Uint8Array.from({ length: 16 * 12 * 3 }, () => random.integer(0, 160));
    await sharp(blotches, { raw: { width: 16, height: 12, channels: 3 } })
      .resize(320)
      .toFile(join(card, labels.name));
    writeFileSync(join(card, `tray ${index}.xml`), writeRoLabelImg(labels, [], {}));
  }
  internode('import', project, card, '--task', 'custom');
  return project;
}
