import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import sharp from 'sharp';
import { drop } from '../support/app';
import { test } from '../support/desk';
import { roLabelImgXml } from '../support/plants';

const box = (label, cx) => ({ label, cx, cy: 40, w: 40, h: 10, angleDeg: 30 });

test('a labelled folder is previewed, its classes merged, and it is split and exported', async ({ desk }) => {
  const { page } = desk;
  const folder = join(desk.home, '叶片');
  mkdirSync(folder);
  for (let index = 0; index < 10; index++) {
    const background = { r: 20 * index, g: 90, b: 40 };
    await sharp({ create: { width: 160, height: 120, channels: 3, background } }).toFile(join(folder, `${index}.png`));
    writeFileSync(
      join(folder, `${index}.xml`),
      roLabelImgXml([box('叶', 30), box('leaf', 80), box('dog', 120)], 160, 120),
    );
  }
  writeFileSync(join(folder, 'lost.xml'), roLabelImgXml([], 160, 120));
  await drop(desk, folder);
  await expect(page.getByText('Labels for 10 photos, as roLabelImg.')).toBeVisible();
  await expect(page.getByRole('region', { name: /1 problem/ })).toContainText('lost.xml');
  await page.getByLabel('Import leaf as').first().fill('叶');
  await expect(page.getByText('merged')).toHaveCount(2);
  await page.getByRole('checkbox', { name: 'dog' }).press('Space');
  await desk.button('Import').click();
  await expect(page.getByText('10 photos now count as reviewed.')).toBeVisible();
  await desk.button('Done').click();

  await desk.button('Dataset').click();
  await desk.button('Make the split').click();
  await expect(page.getByRole('group', { name: 'Test' })).toContainText('2 photos');
  await expect(page.getByRole('region', { name: 'Classes' }).getByRole('cell')).toHaveText(
    ['叶', 20, 10, 20, 0, 0, 14, 4, 2, ''].map(String),
  );
  await desk.answerDialogs(join(desk.home, 'out'));
  await desk.button('Export…').click();
  await desk.button('Export').click();
  await expect(page.getByText('20 rotated boxes lost their rotation')).toBeVisible();
  expect(readFileSync(join(desk.home, 'out', 'classes.txt'), 'utf8')).toBe('叶\n');
});

test('dropped labels replace a person’s only when told to', async ({ desk }) => {
  await desk.open();
  await desk.press('Space');
  const { width, height } = await desk.stored();
  const [pods, nodes] = [await desk.shapes('pod'), await desk.shapes('node')];
  const file = join(desk.home, 'a.xml');
  writeFileSync(file, roLabelImgXml([box('pod', 80)], width, height));
  for (const [choice, count] of [
    ['Keep those', pods.length],
    ['Replace them', 1],
  ]) {
    await drop(desk, file);
    await desk.page.getByRole('radio', { name: choice }).check();
    await desk.button('Import').click();
    await desk.button('Done').click();
    expect(await desk.shapes('pod')).toHaveLength(count);
    expect(await desk.shapes('node')).toEqual(nodes);
  }
});
