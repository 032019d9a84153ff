import { createCanvas, loadImage } from '@napi-rs/canvas';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { cardSvg } from '#core/scale/card';
import { scaleOf } from '#core/scale/scale';
import { cardErrorPct } from '../../bench/spoilt/card';
import { Scene } from '../../bench/spoilt/scene';
import { PhotoFile } from '../../src/main/engine/vision/photo-file';
import { PhotoPixels } from '../../src/main/engine/vision/photo-pixels';
import { findMarks } from '../../src/main/engine/vision/pipeline/find-marks';

const disc = (diameter, fill = '#f0f0ec', cx = 2100.3) =>
  `<circle cx="${cx}" cy="500.6" r="${diameter / 2}" fill="${fill}"/>`;
const tag = (rx) => `<rect x="500" y="1200" width="150" height="140" rx="${rx}" fill="#fff"/>`;

async function discIn(shapes, { background = '#18181b', blur = 0.8 } = {}) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="2736" height="1824"><rect width="100%" height="100%" fill="${background}"/>${shapes}</svg>`;
  const jpeg = await sharp(Buffer.from(svg)).blur(blur).jpeg({ quality: 85 }).toBuffer();
  const { disc: found, flags } = scaleOf(await findMarks(await PhotoPixels.decode(await PhotoFile.of(jpeg))), {});
  return found ?? (flags.includes('noDisc') ? 'none' : 'several');
}

test.each([
  ['beside a larger white tag', 120, tag(20)],
  ['small', 50, ''],
  ['large', 520, ''],
  ['written on', 150, '<path d="M2060 500h80M2070 480l50 40" stroke="#225" stroke-width="6"/>'],
  ['with a pod over its rim', 130, '<ellipse cx="2180" cy="500" rx="55" ry="12" fill="#a8804e"/>'],
  ['with a stem across it', 130, '<path d="M1800 440L2400 530" stroke="#80643f" stroke-width="9"/>'],
  ['parted by a thick stem', 130, '<path d="M1800 440L2400 560" stroke="#60441f" stroke-width="16"/>'],
  ['beside a small white crumb', 120, '<circle cx="900" cy="900" r="14" fill="#fff"/>'],
  ['on a pale grey surface', 120, '', { background: '#bfc2c6' }],
  ['on blue cloth', 120, '', { background: '#2850b0' }],
])('the disc is measured within 0.3%%: %s', async (_, diameter, others, options) => {
  const found = await discIn(disc(diameter) + others, options);
  expect(Math.abs(found.w / diameter - 1)).toBeLessThan(0.003);
  expect(Math.hypot(found.cx - 2100.3, found.cy - 500.6)).toBeLessThan(0.6);
});

test('a dim or blurred disc is still found', async () => {
  expect((await discIn(disc(120, '#7a766c'))).w).toBeCloseTo(120, 0);
  expect(Math.abs((await discIn(disc(120), { blur: 6 })).w - 120)).toBeLessThan(1.5);
});

test('a tilted disc keeps its long axis', async () => {
  const found = await discIn('<ellipse rx="70" ry="60" transform="translate(900 700) rotate(30)" fill="#eee"/>');
  expect(found).toMatchObject({
    w: expect.closeTo(140, 0),
    h: expect.closeTo(120, 0),
    angleDeg: expect.closeTo(30, 0),
  });
});

test.each([
  ['a square tag', tag(0)],
  ['a well-rounded tag', tag(45)],
  ['a yellow leaf', disc(120, '#d8c850')],
  ['a disc cut by the frame', disc(120, '#eee', 2720)],
])('%s gives no scale', async (_, shapes) => {
  expect(await discIn(shapes)).toBe('none');
});

test('two discs of different sizes give no scale, and two alike do', async () => {
  expect(await discIn(disc(120) + disc(150, '#eee', 600))).toBe('several');
  expect((await discIn(disc(120) + disc(120, '#eee', 600))).w).toBeCloseTo(120, 0);
});

test.each([
  [160, 25],
  [76, 18],
])('a card of %i mm gives lengths within 1%% at a tilt of %i degrees', async (widthMm, tiltDeg) => {
  const scene = (await Scene.copier(900_030))(tiltDeg);
  expect(await cardErrorPct(scene.withDisc(), widthMm, tiltDeg)).toBeLessThan(1);
});

test('a black frame with no bars in it is no card', async () => {
  const frame =
    '<rect x="400" y="900" width="420" height="300" fill="#fff"/><rect x="430" y="930" width="360" height="240" fill="none" stroke="#000" stroke-width="25"/>';
  expect((await discIn(disc(120) + frame)).w).toBeCloseTo(120, 0);
});

test.each([
  [600, 16],
  [-22, undefined],
])('a card at x = %i, whole or cut by the photo’s edge, is %s cm wide', async (x, widthCm) => {
  const card = await sharp(Buffer.from(cardSvg(160)))
    .resize(420)
    .png()
    .toBuffer();
  const picture = createCanvas(2736, 1824);
  picture.getContext('2d').drawImage(await loadImage(card), x, 500);
  // A stem lies right across it.
  picture.getContext('2d').fillRect(x + 255, 400, 14, 500);
  const file = await PhotoFile.of(await picture.encode('jpeg'));
  expect((await findMarks(await PhotoPixels.decode(file))).card?.widthCm).toBe(widthCm);
});
