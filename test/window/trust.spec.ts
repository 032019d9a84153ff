import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { drawTrayPhoto } from '../../src/main/engine/synthetic/tray-photo';
import { internode } from '../support/command-line';
import { near, test } from '../support/desk';
import { writeSeedPhotos } from '../support/seed-photos';
import { writeSpoilt } from '../support/spoilt';

test('the report leads to what it left out, and one click gives all such photos their disc', async ({ desk }) => {
  const { page } = desk;
  const card = join(desk.home, 'card');
  const heightCm = await writeSpoilt(card, { 'P1.jpg': 'withLid', 'P2.jpg': 'withLid', 'P3_14.jpg': 'clean' });
  writeFileSync(join(card, 'plan.csv'), 'plant,variety\nP1,A\nP2,A\nP3,B\n');
  internode('import', desk.project, card, '--disc-cm', '5', '--predict');
  await desk.open('P3_14.jpg');
  await desk.button('It is P3').click();
  await expect(page.getByText('Of no plant in the plan')).toHaveCount(0);

  await page.getByText('Varieties', { exact: true }).click();
  await expect(page.getByText('2 photos are left out until they are reviewed.')).toBeVisible();
  // A report is worded by the engine, so another language needs another answer.
  for (const [menu, language, strip] of [
    ['Language', '简体中文', '2 张照片'],
    ['语言', 'English', '2 photos are left out'],
  ]) {
    await desk.button(menu).click();
    await page.getByRole('menuitem', { name: language }).click();
    await expect(page.getByText(strip).first()).toBeVisible();
  }
  await desk.button('Review').click();
  await expect(desk.rows).toHaveCount(2);
  await page.getByRole('button', { name: /^B is the disc/ }).click();
  for (const name of ['P1.jpg', 'P2.jpg'])
    await expect
      .poll(() => desk.stored(name))
      .toMatchObject({ flags: [], plants: [{ traits: { heightCm: near(heightCm, 1.5) } }] });
  await desk.press('Control+z');
  await expect.poll(async () => (await desk.stored('P2.jpg')).flags).toContain('doubtfulScale');
});

test('teaching shows a draft’s boxes, learns from each accepted photo, and keeps only what is chosen', async ({
  desk,
}) => {
  test.setTimeout(240_000);
  const { page } = desk;
  const seeds = await writeSeedPhotos(join(desk.home, 'card'), 8, 5);
  internode('import', desk.project, join(desk.home, 'card'), '--task', 'custom');
  await desk.open('S5.png');
  const strip = page.getByRole('status', { name: 'Teaching' });
  async function teach(count) {
    await page.getByText('Models', { exact: true }).click();
    await desk.button('Teach').click();
    await expect(strip).toContainText(`Learned from ${count} photos`, { timeout: 90_000 });
  }
  await teach(5);
  await expect.poll(async () => (await desk.stored('S5.png')).detections.length).toBe(seeds[5].length);
  await desk.button('Accept and move on').click();
  await expect(strip).toContainText('Learned from 6 photos', { timeout: 90_000 });
  await desk.button('Stop, and keep nothing').click();
  await expect(strip).toBeHidden();
  expect([await desk.stored('S5.png'), await desk.stored('S7.png')]).toMatchObject([
    { status: 'accepted' },
    { status: 'waiting' },
  ]);
  expect(JSON.parse(internode('models', desk.project)).models).toEqual([]);

  await teach(6);
  await desk.button('Use it for all photos').click();
  await expect
    .poll(() => JSON.parse(internode('models', desk.project)).models)
    .toMatchObject([{ name: 'taught-1', isInUse: true }]);
  await expect.poll(async () => (await desk.stored('S7.png')).detections.length).toBe(seeds[7].length);
});

test('a tray’s rows are given to two lines', async ({ desk }) => {
  const { page } = desk;
  const photo = join(desk.home, 'tray.jpg');
  writeFileSync(photo, (await drawTrayPhoto(2)).jpeg);
  internode('import', desk.project, photo, '--task', 'tray', '--predict');
  await desk.open('tray.jpg');
  await desk.button('Give rows or columns to lines…').click();
  await page.getByLabel('Row 1', { exact: true }).first().fill('L1');
  await page.getByLabel('Row 3', { exact: true }).first().fill('L2');
  await desk.button('Apply').click();
  await expect
    .poll(async () => (await desk.stored('tray.jpg')).plants)
    .toMatchObject([{ plant: 'L1' }, { plant: 'L2' }]);
});
