import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { augmentLabels, drawAugmentation, OPERATIONS } from '#core/dataset/augment';
import { bareJpeg } from '#core/dataset/bare-jpeg';
import { BaseNames } from '#core/dataset/file-names';
import { fingerprintOf, nearDuplicatesOf } from '#core/dataset/near-duplicates';
import { contains, fromBoxFrame } from '#core/geometry/box';
import { sampleChannel } from '#core/picture/raster';
import { Problem } from '#core/problem';
import { writeExportFolder } from '../../src/main/engine/files/export-folder';
import { sha256 } from '../../src/main/engine/files/sha256';
import { printOf } from '../../src/main/engine/use-cases/dataset/find-near-duplicates';
import { augmentedPhoto } from '../../src/main/engine/vision/export-photo';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();
const SIZE = { width: 240, height: 160 };
const drawn = (shapes) =>
  sharp(
    Buffer.from(
      `<svg xmlns="http://www.w3.org/2000/svg" width="240" height="160"><rect width="240" height="160"/>${shapes}</svg>`,
    ),
  );

test('in an augmented copy, the box still holds its object and little else', async () => {
  const path = join(scratch(), 'a.png');
  await drawn('<rect x="60" y="60" width="70" height="16" fill="#fff" transform="rotate(25 95 68)"/>').toFile(path);
  const shape = { label: 'pod', cx: 95, cy: 68, w: 70, h: 16, angleDeg: 25 };
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.boolean(), async (seed, mayTilt) => {
      const augmentation = drawAugmentation(SIZE, OPERATIONS, mayTilt, seed);
      const jpeg = await augmentedPhoto({ stored: { path, hash: sha256(readFileSync(path)) }, augmentation });
      const { data: pixels, info } = await sharp(jpeg).raw().toBuffer({ resolveWithObject: true });
      const [box] = augmentLabels([shape], SIZE, augmentation);
      expect(augmentation.crop).toMatchObject({ width: info.width, height: info.height });
      for (const along of [-0.3, 0, 0.3])
        expect(sampleChannel({ ...info, pixels }, ...fromBoxFrame(box, [along * box.w, 0]), 1)).toBeGreaterThan(130);
      const roomy = { ...box, w: box.w + 2, h: box.h + 2 };
      const strays = pixels.filter(
        (value, at) =>
          value > 200 && !contains(roomy, [(((at / 3) % info.width) | 0) + 0.5, ((at / 3 / info.width) | 0) + 0.5]),
      );
      expect(strays).toHaveLength(0);
    }),
    { numRuns: 30 },
  );
});

test('other plants on the same bench are no near-duplicates, and a copy is', async () => {
  const bench =
    '<circle cx="30" cy="30" r="16" fill="#fff"/><rect x="190" y="120" width="40" height="25" fill="#eee"/>';
  const plant = (path) =>
    drawn(`${bench}<path d="${path}" stroke="#a85" stroke-width="2" fill="none"/>`).png().toBuffer();
  const [first, second] = [await plant('M20 90 220 70M70 85 150 30'), await plant('M30 75 200 95M90 82 160 140')];
  const known = [fingerprintOf(await printOf(first))];
  const twinsOf = async (picture) => nearDuplicatesOf(fingerprintOf(await printOf(picture)), known);
  const copy = sharp(first).extract({ left: 3, top: 1, width: 236, height: 158 }).linear(0.8, 10).jpeg();
  expect(await twinsOf(second)).toEqual([]);
  expect(await twinsOf(await copy.toBuffer())).toEqual(known);
  expect(await twinsOf(await drawn('').png().toBuffer())).toEqual([]);
});

test.each([false, true])(
  'a JPEG (progressive: %s) loses its metadata and trailer, and no pixel',
  async (progressive) => {
    const jpeg = await drawn('<circle cx="90" cy="70" r="50" fill="#3a7"/>')
      .withExif({ IFD0: { Artist: 'secret' } })
      .withXmp('<x:xmpmeta xmlns:x="adobe:ns:meta/">secret</x:xmpmeta>')
      .jpeg({ progressive })
      .toBuffer();
    const bare = Buffer.concat(bareJpeg(Buffer.concat([jpeg, jpeg])));
    expect([jpeg.includes('secret'), bare.includes('secret')]).toEqual([true, false]);
    expect((await sharp(bare).raw().toBuffer()).equals(await sharp(jpeg).raw().toBuffer())).toBe(true);
    fc.assert(
      fc.property(fc.nat(700), fc.nat(255), (at, value) => {
        const pieces = bareJpeg(Uint8Array.from(jpeg).with(at, value));
        return !pieces || Buffer.concat(pieces).length <= jpeg.length;
      }),
    );
  },
);

test('an export that fails midway leaves nothing', async () => {
  const out = join(scratch(), 'out');
  const fill = async (add) => {
    await add('labels/a.txt', 'a');
    expect(existsSync(out)).toBe(false);
    throw new Problem('diskFull');
  };
  await expect(writeExportFolder(out, fill)).rejects.toThrow('diskFull');
  expect(readdirSync(join(out, '..'))).toEqual([]);
});

test('an export into the current folder fills that very folder, and again', async () => {
  const out = scratch();
  const { ino } = statSync(out);
  vi.spyOn(process, 'cwd').mockReturnValue(realpathSync(out));
  for (const file of ['a.txt', 'b.txt']) {
    await writeExportFolder(out, async (add) => {
      const files = [{ file, sha256: await add(file, 'a') }];
      await add('manifest.json', JSON.stringify({ generator: 'Internode', photos: [], files }));
    });
  }
  vi.restoreAllMocks();
  expect([statSync(out).ino, readdirSync(out)]).toEqual([ino, ['b.txt', 'manifest.json']]);
});

test('exported names are safe on any system, and never clash', () => {
  const stems = new BaseNames();
  const names = [
    'a/植株.jpg',
    'b/植株.jpg',
    'X.jpg',
    'x.png',
    '../../up.jpg',
    '..\\..',
    'con.jpg',
    'manifest.jpg',
    'a:b?.jpg',
  ];
  expect(names.map((name) => stems.of(name))).toEqual([
    '植株',
    'b_植株',
    'X',
    'x-2',
    'up',
    '_',
    '_con',
    '_manifest',
    'a_b_',
  ]);
});
