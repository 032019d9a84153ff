import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { readSheet } from 'read-excel-file/node';
import sharp from 'sharp';
import { beforeAll, describe, expect, test } from 'vitest';
import { chordLength } from '#core/geometry/path';
import { Random } from '#core/random';
import { scoreSkeleton } from '#core/scoring/skeleton-score';
import { drawBenchPhoto } from '../../src/main/engine/synthetic/bench-photo';
import { benchHabit, growPlant } from '../../src/main/engine/synthetic/grow-plant';
import { RIPE_PALETTES } from '../../src/main/engine/synthetic/paint-plant';
import { internode } from '../support/internode';
import { roLabelImgXml, shapesOf, STEMS } from '../support/plants';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();
// Its branches lie apart. How the model fares with overlapping ones is for the accuracy benchmark to say.
const grown = (branches) =>
  growPlant(new Random(5), {
    ...benchHabit(new Random(5)),
    heightCm: 60,
    mainStemNodes: 14,
    branches,
    branchAngleDeg: 45,
  });
const draw = (options = {}) => drawBenchPhoto(900_001, { plant: grown(2), palette: RIPE_PALETTES[0], ...options });
let photo;
beforeAll(async () => (photo = await draw()));

async function folderOf(files) {
  const folder = scratch();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), await content);
  return folder;
}

const heightOf = ({ plants }) => plants[0]?.traits.heightCm;
const trueHeightCm = () => chordLength(photo.truth.stems[0]) / photo.pxPerCm;

test('measures a drawn bench photo, says the device, and draws an overlay', async () => {
  const overlays = scratch();
  const { status, stderr, photos } = internode(
    'measure',
    await folderOf({ '大豆 1.jpg': photo.jpeg }),
    '--disc-cm',
    '5',
    '--overlays',
    overlays,
  );
  expect([status, stderr]).toEqual([0, expect.stringContaining('Running on the CPU')]);
  expect(photos).toMatchObject([
    { file: '大豆 1.jpg', width: 2736, height: 1824, flags: [], plants: [{ traits: { branches: 2 } }] },
  ]);
  expect(Math.abs(photos[0].pxPerCm / photo.pxPerCm - 1)).toBeLessThan(0.003);
  expect(Math.abs(heightOf(photos[0]) - trueHeightCm())).toBeLessThan(1);
  expect(scoreSkeleton(photos[0].plants[0].stems, photo.truth.stems).nodeF1).toBeGreaterThan(0.9);
  expect(new Set(photos[0].detections.map(({ label }) => label))).toEqual(new Set(['point', 'branch', 'pod']));
  expect((await sharp(join(overlays, '大豆 1.jpg.overlay.jpg')).metadata()).width).toBe(1800);
});

test('every kind of file, at any angle and distance, gives the same height', async () => {
  const picture = () => sharp(photo.jpeg).resize(1500);
  const folder = await folderOf({
    'alpha.png': picture().ensureAlpha().png().toBuffer(),
    'cmyk.jpg': picture().toColourspace('cmyk').jpeg().toBuffer(),
    'deep.png': picture().toColourspace('rgb16').png().toBuffer(),
    'deep.tiff': picture().toColourspace('rgb16').tiff({ compression: 'lzw' }).toBuffer(),
    'exif.JPG': picture().rotate(-90).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
    'far.jpg': sharp(photo.jpeg).extend({ left: 2400, top: 1500, background: '#18181b' }).jpeg().toBuffer(),
    'grey.jpg': picture().toColourspace('b-w').jpeg().toBuffer(),
    'no extension': picture().jpeg().toBuffer(),
    'plant.webp': picture().webp().toBuffer(),
    'turned.jpg': picture().rotate(127).jpeg().toBuffer(),
  });
  const { status, photos } = internode('measure', folder, '--disc-cm', '5');
  const wrong = photos
    .filter((each) => !(Math.abs(heightOf(each) - trueHeightCm()) < 1.5))
    .map((each) => [each.file, heightOf(each)]);
  expect([status, photos.length, wrong]).toEqual([0, 10, []]);
  expect(photos.find(({ file }) => file === 'exif.JPG')).toMatchObject({ width: 1500, height: 1000 });
});

test('flags what a person should check', async () => {
  const jpeg = async (options) => (await draw(options)).jpeg;
  const [x] = photo.truth.stems[0][8];
  const cut =
    x > photo.truth.stems[0][0][0]
      ? { left: 0, width: Math.round(x) + 8 }
      : { left: Math.round(x) - 8, width: 2736 - Math.round(x) };
  const folder = await folderOf({
    'blur.jpg': jpeg({ blurPx: 7 }),
    'cutByFrame.jpg': sharp(photo.jpeg)
      .extract({ ...cut, top: 0, height: 1824 })
      .toBuffer(),
    'noDisc.jpg': jpeg({ withoutDisc: true }),
    'noPlant.jpg': sharp({ create: { width: 900, height: 600, channels: 3, background: '#222' } })
      .jpeg()
      .toBuffer(),
    'severalPlants.jpg': sharp([photo.jpeg, photo.jpeg], { join: { across: 1 } })
      .jpeg()
      .toBuffer(),
    'tiltedCamera.jpg': jpeg({ discFlattening: 0.92 }),
  });
  const { status, photos } = internode('measure', folder, '--disc-cm', '5');
  expect([status, photos.length]).toEqual([0, 6]);
  for (const { file, flags } of photos) expect(flags).toContain(file.replace('.jpg', ''));
  expect(photos[2]).toMatchObject({
    pxPerCm: null,
    plants: [{ traits: { heightCm: null, heightPx: expect.any(Number) } }],
  });
  expect([photos[3].plants.length, photos[4].plants.length]).toEqual([0, 2]);
});

test('bad files are named with their causes, and the rest goes on', async () => {
  const corrupt = Buffer.from(photo.jpeg).fill(0xff, 200_000, 200_400);
  const folder = await folderOf({
    'corrupt.jpg': corrupt,
    'empty.jpg': '',
    'good.jpg': photo.jpeg,
    'text.jpg': 'plant list',
    'truncated.jpg': photo.jpeg.subarray(0, 300_000),
    'notes.txt': 'sunny',
    '._good.jpg': 'litter',
    'vector.png': '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"/>',
  });
  const { status, stderr, photos, errors } = internode('measure', folder, join(folder, 'absent.jpg'));
  expect([status, photos.map(({ file }) => file), errors.length]).toEqual([1, ['good.jpg'], 6]);
  for (const line of [
    /corrupt.jpg: .*corrupt/,
    /empty.jpg: .*empty/,
    /text.jpg: .*not a JPEG/,
    /truncated.jpg: .*truncated/,
    /vector.png: SVG/,
    /absent.jpg: .*no such/,
    /Passed over 1 .*notes.txt/,
  ]) {
    expect(stderr).toMatch(line);
  }
});

test('photos of one name in two folders are told apart', async () => {
  const root = scratch();
  for (const side of ['east', 'west']) {
    mkdirSync(join(root, side));
    writeFileSync(join(root, side, 'a.jpg'), photo.jpeg);
  }
  expect(
    internode('measure', join(root, 'east'), join(root, 'west'), join(root, 'west', 'a.jpg')).photos.map(
      ({ file }) => file,
    ),
  ).toEqual(['east/a.jpg', 'west/a.jpg']);
});

test('--min-score drops weaker detections', async () => {
  const folder = await folderOf({ 'a.jpg': photo.jpeg });
  const [low, high] = ['0.2', '0.7'].map(
    (score) => internode('measure', folder, '--min-score', score).photos[0].detections,
  );
  expect(Math.min(...high.map(({ score }) => score))).toBeGreaterThanOrEqual(0.7);
  expect(high.length).toBeLessThan(low.length);
});

describe('--labels', () => {
  const blank = () =>
    sharp({ create: { width: 800, height: 600, channels: 3, background: '#222' } })
      .png()
      .toBuffer();
  const labelled = (name) => ({
    [`${name}.png`]: blank(),
    [`${name}.xml`]: `\uFEFF${roLabelImgXml(shapesOf(STEMS), 800, 600).replaceAll('\n', '\r\n')}`,
  });

  test('measures the labels, and names a photo that has none', async () => {
    const { status, stderr, photos } = internode(
      'measure',
      await folderOf({ ...labelled('a'), 'b.png': blank() }),
      '--labels',
      '--px-per-cm',
      '10',
    );
    expect([status, stderr]).toEqual([1, expect.stringMatching(/b.png: .*no label file/)]);
    expect(photos).toMatchObject([{ flags: [], plants: [{ stems: STEMS, traits: { heightCm: 50, pods: null } }] }]);
  });

  test('takes the base of an unbranched plant from the picture', async () => {
    const { jpeg, truth } = await draw({ plant: grown(0) });
    const opposite = truth.stems[0].map(([x, y]) => [2736 - x, 1824 - y]);
    const xml = (stem) => roLabelImgXml(shapesOf([stem]), 2736, 1824);
    const folder = await folderOf({
      'a.jpg': jpeg,
      'a.xml': xml(truth.stems[0]),
      'b.jpg': sharp(jpeg).rotate(180).toBuffer(),
      'b.xml': xml(opposite),
    });
    expect(internode('measure', folder, '--labels', '--disc-cm', '5').photos).toMatchObject(
      [truth.stems[0], opposite].map((stem) => ({
        flags: [],
        plants: [{ stems: [stem.map((node) => node.map((value) => expect.closeTo(value, 1)))] }],
      })),
    );
  });

  test('a name that looks like a formula stays text in CSV and xlsx', async () => {
    const [folder, out] = [await folderOf(labelled('=1+1')), scratch()];
    for (const name of ['r.csv', 'r.xlsx'])
      expect(internode('measure', folder, '--labels', '--px-per-cm', '10', '--out', join(out, name)).status).toBe(0);
    const csv = readFileSync(join(out, 'r.csv'), 'utf8');
    expect(csv[0]).toBe('\uFEFF');
    expect(Papa.parse(csv, { header: true, skipEmptyLines: true }).data).toMatchObject([
      { file: "'=1+1.png", heightCm: '50', pods: '', branchAnglesDeg: '45; 90' },
    ]);
    const [heading, row] = await readSheet(join(out, 'r.xlsx'));
    expect([row[0], row[heading.indexOf('Height (cm)')]]).toEqual(['=1+1.png', 50]);
    expect(readdirSync(out)).toEqual(['r.csv', 'r.xlsx']);
  });
});

test.each([
  [['--disc-cm', '5,5'], /Expected a number/],
  [['--disc-cm', '0'], /Expected a number/],
  [['--disc-cm', '5', '--px-per-cm', '20'], /cannot be used with/],
  [['--out', 'report.doc'], /must end in/],
  [['--model', 'package.json'], /is not an ONNX model. Expected/],
  [['--model', 'absent.onnx'], /does not exist/],
])('refuses %j before any work', async (options, message) => {
  expect(internode('measure', await folderOf({ 'a.jpg': photo.jpeg }), ...options)).toEqual({
    status: 1,
    stderr: expect.stringMatching(message),
  });
});
