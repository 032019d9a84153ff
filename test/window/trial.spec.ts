import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { drop } from '../support/app';
import { internode } from '../support/command-line';
import { test } from '../support/desk';

const rulerMeans = (desk) =>
  Object.fromEntries(
    JSON.parse(internode('report', desk.project, 'accuracy')).traits.heightCm.plants.map(({ name, ruler }) => [
      name,
      ruler,
    ]),
  );

test('ruler readings are typed, pasted and undone without the mouse, and typos are pointed out', async ({ desk }) => {
  const { page } = desk;
  await desk.open();
  await desk.button('Plants').click();
  await expect(page.getByLabel('a: Height (cm), repeat 1')).toBeFocused();
  await page.keyboard.type('61,5\n62\n26.5\n13\n3\n6o\n');
  await expect(page.getByText('“6o” is not a possible value')).toBeVisible();
  await expect(page.getByTitle('a: 26.5 is unlike the other repeats')).toBeVisible();
  await desk.press('Escape');
  await desk.electron.evaluate(({ clipboard }) => clipboard.writeText('60\t61\r\n70\t\r\n'));
  await desk.press('Control+v');
  await expect.poll(() => rulerMeans(desk)).toEqual({ a: 50, b: 60.5 });
  await desk.press('Control+z', 'ArrowUp', 'ArrowRight', 'ArrowRight');
  await page.keyboard.type('62.5\n');
  await expect.poll(() => rulerMeans(desk)).toEqual({ a: 62 });
  await desk.button('Photos').click();
  await expect(desk.trait('Height (cm)', 'ruler')).toHaveText('62.0');
});

test('a dropped sheet is previewed and asked about; its reports lead back to the photos and are saved', async ({
  desk,
}) => {
  const { page } = desk;
  await desk.open();
  writeFileSync(
    join(desk.home, '考种.csv'),
    '编号,品种,区组,株高,节数\na,<b>x,1,62,13\nb,B,1,50,12\nc,<b>x,2,64,14\nd,B,2,53,11\n',
  );
  await drop(desk, join(desk.home, '考种.csv'));
  await expect(page.getByRole('alert')).toContainText('could count the main stem’s nodes');
  await expect(desk.button('Import')).toBeDisabled();
  await page.getByLabel('节数').selectOption('Main-stem nodes');
  await expect(page.getByText('Plants: 4. Readings: 8.')).toBeVisible();
  await desk.button('Import').click();
  await expect(desk.trait('Main-stem nodes', 'ruler')).toHaveText('13');

  await desk.button('Accuracy').click();
  await expect(page.getByRole('group', { name: 'Plants', exact: true })).toHaveText('2Plants');
  await page.locator('.plots circle').first().click();
  await desk.shows('b.jpg');

  await desk.button('Varieties').click();
  await page.getByText('Ruler', { exact: true }).click();
  await expect(page.getByRole('region', { name: 'Varieties' }).getByRole('row').nth(1)).toContainText('1<b>x2263');
  await desk.answerDialogs(join(desk.home, 'out.html'));
  await desk.button('Save report…').click();
  await expect(page.getByText('Saved as out.html')).toBeVisible();
  expect(readFileSync(join(desk.home, 'out.html'), 'utf8')).toContain('Varieties, as measured by the ruler');
});

test('a misfiled photo is moved to another plant', async ({ desk }) => {
  await desk.open('c.jpg');
  await desk.press('F2');
  await desk.page.getByRole('textbox', { name: 'Plant' }).fill('a');
  await desk.press('Enter');
  await expect(desk.page.getByText(/^Plant a ·/)).toBeVisible();
  await expect(desk.rows.filter({ hasText: 'a.jpg' })).toContainText('Branch count differs');
  await desk.button('Plants').click();
  await expect(desk.page.getByRole('rowheader')).toHaveText(['b', 'a']);
});
