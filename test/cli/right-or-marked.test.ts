import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadImage } from '@napi-rs/canvas';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { Scene } from '../../bench/spoilt/scene';
import { PhotoFile } from '../../src/main/engine/vision/photo-file';
import { internode } from '../support/internode';
import { scratchFolders } from '../support/scratch';
import { writeSpoilt } from '../support/spoilt';

const scratch = scratchFolders();
const HEIC = join(import.meta.dirname, '..', 'fixtures', 'turned.heic');
const byFile = ({ photos }) => Object.fromEntries(photos.map((photo) => [photo.file, photo]));

test('a spoilt photo gives the right height, or says what is wrong', async () => {
  const right = ['clean', 'a dish beside the disc', 'a lamp’s glare', 'a coin, and a stem across the disc'];
  const flagged = {
    'a coin and no disc': 'doubtfulScale',
    'the tip out of frame': 'cutByFrame',
    'the base out of frame': 'cutByFrame',
    'tape over the base': 'doubtfulBase',
    'a cane and no plant': 'noPlant',
  };
  const [folder, kinds] = [scratch(), [...right, ...Object.keys(flagged), 'a plant alongside']];
  const heightCm = await writeSpoilt(folder, Object.fromEntries(kinds.map((kind) => [`${kind}/photo.jpg`, kind])));
  const photos = byFile(internode('measure', folder, '--disc-cm', '5'));
  const of = (kind) => photos[`${kind}/photo.jpg`];
  for (const kind of right) {
    expect(of(kind).flags, kind).toEqual([]);
    expect(Math.abs(of(kind).plants[0].traits.heightCm / heightCm - 1), kind).toBeLessThan(0.02);
  }
  for (const [kind, flag] of Object.entries(flagged)) expect(of(kind).flags, kind).toContain(flag);
  expect(of('a coin and no disc').plants[0].traits.heightCm).toBeNull();
  expect(of('a plant alongside').flags.join()).toMatch(/touchingPlants|severalPlants/);
});

test('the printed card, photographed askew, needs no disc, and its plane outlives a results file', async () => {
  const [folder, project] = [scratch(), scratch()];
  const [page, photo, results] = ['card.html', 'P1.jpg', 'results.json'].map((name) => join(folder, name));
  expect(internode('card', '--out', page).status).toBe(0);
  const html = readFileSync(page, 'utf8');
  expect(html).toContain('must measure 100 mm');
  const [svg, widthMm] = /<svg[^>]*? width="([\d.]+)mm".*?<\/svg>/s.exec(html);
  const scene = (await Scene.copier(900_031))(0);
  const print = await loadImage(
    await sharp(Buffer.from(svg))
      .resize(Math.round((widthMm / 10) * scene.pxPerCm))
      .png()
      .toBuffer(),
  );
  scene.brush.drawImage(print, 400, 250);
  await scene.tilted(22, 10).picture.jpeg().toFile(photo);
  internode('measure', photo, '--out', results);
  internode('import', project, photo, results);
  const [measured] = JSON.parse(readFileSync(results, 'utf8')).photos;
  expect(measured.flags).toEqual([]);
  expect(Math.abs(measured.plants[0].traits.heightCm / scene.heightCm - 1)).toBeLessThan(0.015);
  const height = internode('report', project, 'photos').photos[0].plants[0].traits.heightCm;
  expect(height).toBe(measured.plants[0].traits.heightCm);
});

test('a trial’s reports leave out flagged photos and those that disagree, and say so everywhere', async () => {
  const [card, project, csv] = [scratch(), scratch(), join(scratch(), 'varieties.csv')];
  const heightCm = await writeSpoilt(card, {
    'P1.jpg': 'clean',
    'P2.jpg': 'the tip out of frame',
    'P3_1.jpg': 'clean',
  });
  await writeSpoilt(card, { 'P3_2.jpg': 'clean' }, 900_033);
  writeFileSync(
    join(card, 'plan.csv'),
    `plant,variety,height\n${[1, 2, 3].map((plant) => `P${plant},A,${heightCm}`).join('\n')}`,
  );
  internode('import', project, card, '--disc-cm', '5', '--predict');
  const { traits, leftOut, stderr } = internode('report', project, 'varieties');
  expect(traits.heightCm.varieties).toMatchObject([{ plants: 1, rawMean: expect.closeTo(heightCm, -0.3) }]);
  expect(leftOut.map(({ photo, reasons }) => [photo, reasons[0]])).toEqual([
    ['P2.jpg', 'cutByFrame'],
    ['P3_1.jpg', 'photosDisagree'],
    ['P3_2.jpg', 'photosDisagree'],
  ]);
  expect(stderr).toMatch(/3 photos are left out.*P2.jpg \(Cut by the frame/);
  internode('report', project, 'varieties', '--out', csv);
  expect(readFileSync(csv, 'utf8')).toContain('P2.jpg (Cut by the frame');
  expect(internode('report', project, 'accuracy')).toMatchObject({
    traits: { heightCm: { n: 1, unpaired: 2 } },
    leftOut: { length: 3 },
  });
});

test('a photo whose name could be of two plants joins neither, whether the plan or the photos come first', async () => {
  const card = scratch();
  for (const [shade, name] of [
    '2023/P7.png',
    '2024/P7.png',
    '2024/P8.png',
    '2024/1-10.png',
    '2024/p-09.png',
  ].entries()) {
    mkdirSync(join(card, name, '..'), { recursive: true });
    await sharp({ create: { width: 32, height: 32, channels: 3, background: { r: shade, g: 0, b: 0 } } }).toFile(
      join(card, name),
    );
  }
  const plan = join(scratch(), 'plan.csv');
  writeFileSync(plan, 'plant,variety\nP7,A\nP8,A\n1,B\nP9,B\n');
  for (const order of [
    [plan, card],
    [card, plan],
  ]) {
    const project = scratch();
    const { stderr } = order.map((input) => internode('import', project, input))[1];
    expect(internode('report', project, 'photos').photos.flatMap(({ file, variety }) => (variety ? file : []))).toEqual(
      ['2024/P8.png'],
    );
    for (const line of ['2023/P7.png: It may be of P7', '1-10.png: It may be of 1', 'p-09.png: It may be of P9'])
      expect(stderr).toContain(line);
  }
});

test('a HEIC is read upright, goes into a project, and is named if it is cut short', async () => {
  const file = await PhotoFile.read(HEIC);
  const { data, info } = await file.decode((picture) => picture.raw().toBuffer({ resolveWithObject: true }));
  // It is stored on its side, with a red patch that belongs at the top right.
  expect([file.width, file.height, info.width]).toEqual([120, 200, 120]);
  expect(data[3 * (10 * 120 + 110)]).toBeGreaterThan(200);
  const [card, project] = [scratch(), scratch()];
  copyFileSync(HEIC, join(card, 'IMG_1.HEIC'));
  writeFileSync(join(card, 'IMG_2.HEIC'), readFileSync(HEIC).subarray(0, -60));
  expect(internode('import', project, card, '--predict').stderr).toContain('IMG_2.HEIC: The file is truncated');
  expect(internode('report', project, 'photos').photos).toMatchObject([
    { file: 'IMG_1.HEIC', width: 120, flags: ['noPlant', 'noDisc'] },
  ]);
});
