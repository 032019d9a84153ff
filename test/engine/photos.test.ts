import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { placementThrough } from '#core/geometry/placement';
import { sampleChannel } from '#core/picture/raster';
import { readLabels } from '../../src/main/engine/files/labels/label-file';
import { drawBenchPhoto } from '../../src/main/engine/synthetic/bench-photo';
import { drawCloseScene } from '../../src/main/engine/synthetic/training-scene';
import { PhotoFile } from '../../src/main/engine/vision/photo-file';
import { PhotoPixels } from '../../src/main/engine/vision/photo-pixels';
import { roLabelImgXml } from '../support/plants';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();
const dot = (width, height, x, y, radius) =>
  sharp(
    Buffer.from(
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%"/><circle cx="${x}" cy="${y}" r="${radius}" fill="#fff"/></svg>`,
    ),
  );
const pixelsOf = async (bytes) => PhotoPixels.decode(await PhotoFile.of(bytes));

function centreOfLight({ pixels, width }) {
  let [total, x, y] = [0, 0, 0];
  for (let index = 0; index < pixels.length / 3; index++) {
    const light = pixels[3 * index + 1];
    [total, x, y] = [total + light, x + light * ((index % width) + 0.5), y + light * (Math.floor(index / width) + 0.5)];
  }
  return [x / total, y / total];
}

test.each([0.7, 1.6, 3.1, 7])('a turned window at gain %s shows a point where its placement says', async (gain) => {
  const photo = await pixelsOf(await dot(3001, 2002, 1500.5, 1100, 12).jpeg({ quality: 100 }).toBuffer());
  const [x, y] = centreOfLight(await photo.window(placementThrough([50, 30], [1500.5, 1100], 37, gain), 96, 64));
  expect(Math.hypot(x - 50, y - 30)).toBeLessThan(0.3);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'roLabelImg’s labels on stored pixels land on their object in EXIF orientation %i',
  async (orientation) => {
    const photo = await pixelsOf(await dot(300, 200, 60, 40, 8).withMetadata({ orientation }).jpeg().toBuffer());
    const path = join(scratch(), 'a.xml');
    writeFileSync(path, roLabelImgXml([{ label: 'Point', cx: 60, cy: 40, w: 16, h: 16, angleDeg: 0 }], 300, 200));
    const [{ label, cx, cy }] = await readLabels(path, photo.file);
    expect(label).toBe('point');
    expect(photo.file.width).toBe(orientation > 4 ? 200 : 300);
    expect(sampleChannel(photo.overview, cx, cy, 1)).toBeGreaterThan(200);
  },
);

test('labels drawn on a picture of another size are refused', async () => {
  const path = join(scratch(), 'a.xml');
  writeFileSync(path, roLabelImgXml([], 600, 400));
  await expect(readLabels(path, await PhotoFile.of(await dot(300, 200, 0, 0, 1).png().toBuffer()))).rejects.toThrow(
    'labelSize',
  );
});

test('labels with none of our classes are refused by name', async () => {
  const path = join(scratch(), 'a.xml');
  writeFileSync(path, roLabelImgXml([{ label: '节点', cx: 60, cy: 40, w: 16, h: 16, angleDeg: 0 }], 300, 200));
  await expect(readLabels(path, await PhotoFile.of(await dot(300, 200, 0, 0, 1).png().toBuffer()))).rejects.toThrow(
    /labelClasses.*节点/,
  );
});

test('a TIFF with a maker’s own tag is read', async () => {
  const tiff = await dot(300, 200, 60, 40, 8).tiff({ compression: 'lzw' }).toBuffer();
  const directory = tiff.readUInt32LE(4);
  tiff.writeUInt16LE(65_123, directory + 2 + 12 * (tiff.readUInt16LE(directory) - 1));
  expect(sampleChannel((await pixelsOf(tiff)).overview, 60, 40, 1)).toBeGreaterThan(200);
});

test.each(['png', 'tiff', 'webp'])('half of a %s file is refused', async (format) => {
  const whole = await sharp((await drawCloseScene(1)).jpeg)
    .toFormat(format)
    .toBuffer();
  await expect(pixelsOf(whole.subarray(0, whole.length / 2))).rejects.toThrow(/photoTruncated|photoDamaged/);
});

test('a pixel bomb is refused from its header', async () => {
  const jpeg = await dot(64, 64, 0, 0, 1).jpeg().toBuffer();
  jpeg.writeUInt32BE(0xf000f000, jpeg.indexOf(Buffer.from([0xff, 0xc0])) + 5);
  await expect(PhotoFile.of(jpeg)).rejects.toThrow('photoTooLarge');
});

test('a camera’s padding between JPEG segments is no damage', async () => {
  const jpeg = await dot(300, 200, 60, 40, 8).jpeg().toBuffer();
  const at = jpeg.indexOf(Buffer.from([0xff, 0xc0]));
  const { overview } = await pixelsOf(Buffer.concat([jpeg.subarray(0, at), Buffer.alloc(4), jpeg.subarray(at)]));
  expect(sampleChannel(overview, 60, 40, 1)).toBeGreaterThan(200);
});

test('the generator gives the same picture for the same seed, and its truth lies on the plant', async () => {
  const [first, again, other] = await Promise.all([1, 1, 2].map(drawCloseScene));
  expect(first.jpeg.equals(again.jpeg)).toBe(true);
  expect(first.jpeg.equals(other.jpeg)).toBe(false);
  const { jpeg, truth } = await drawBenchPhoto(3);
  const { data: pixels, info } = await sharp(jpeg).raw().toBuffer({ resolveWithObject: true });
  // The cloth is a little blue, and every part of a ripe plant is brown.
  const warmth = (place) =>
    sampleChannel({ pixels, ...info }, ...place, 0) - sampleChannel({ pixels, ...info }, ...place, 2);
  expect(Math.min(...[...truth.stems.flat(), ...truth.pods.map(({ cx, cy }) => [cx, cy])].map(warmth))).toBeGreaterThan(
    3,
  );
});
