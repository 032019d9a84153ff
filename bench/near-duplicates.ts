import { existsSync } from 'node:fs';
import { join } from 'node:path';
import sharp, { type Sharp } from 'sharp';
import { fingerprintOf, nearDuplicatesOf, type Fingerprint } from '#core/dataset/near-duplicates';
import type { Size } from '#core/photo-result';
import { findFiles } from '../src/main/engine/files/find-files';
import { printOf } from '../src/main/engine/use-cases/dataset/find-near-duplicates';

const SETS = ['soybean', 'soybean-frames', 'tassel', 'tray', 'field', 'strawberry'];
const COPIED = 10;

const moved =
  (share: number) =>
  (picture: Sharp, { width, height }: Size): Sharp =>
    picture.extract({
      left: Math.round(width * share),
      top: 0,
      width: Math.floor(width * (0.99 - share)),
      height: Math.floor(height * (0.99 - share)),
    });

const COPIES = {
  halved: (picture: Sharp, { width }: Size) => picture.resize(Math.round(width / 2)),
  brighter: (picture: Sharp) => picture.linear(1.25, 5),
  moved2Pct: moved(0.02),
  moved5Pct: moved(0.05),
};

/** In each real set: the pairs that are tied, and of altered copies of ten photos, how many are tied to their original. */
export async function nearDuplicates({ data }: { data?: string }): Promise<object> {
  if (!data || !existsSync(data)) return (console.log('near-duplicates: skipped, as --data was not given.'), {});
  const rows = [];
  for (const set of SETS) {
    const { photos } = await findFiles([join(data, set, 'train')]);
    const known: (Fingerprint & { name: string })[] = [];
    const pairs = [];
    for (const { path, name } of photos) {
      const photo = { name, ...fingerprintOf(await printOf(path)) };
      pairs.push(...nearDuplicatesOf(photo, known).map((other) => `${other.name} ${name}`));
      known.push(photo);
    }
    const found: Record<string, number> = {};
    for (const [index, { path }] of photos.slice(0, COPIED).entries()) {
      for (const [name, alter] of Object.entries(COPIES)) {
        const copy = await alter(sharp(path), await sharp(path).metadata())
          .jpeg({ quality: 60 })
          .toBuffer();
        const isTied = nearDuplicatesOf(fingerprintOf(await printOf(copy)), known).includes(known[index]);
        found[name] = (found[name] ?? 0) + Number(isTied);
      }
    }
    rows.push({ set, photos: photos.length, ...found, pairs: pairs.join(', ') });
  }
  console.table(rows);
  return { rows };
}
