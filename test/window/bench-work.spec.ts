import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { drop } from '../support/app';
import { test } from '../support/desk';

test('a watched folder’s photos come up with their doubts, and a rule is offered for their names', async ({ desk }) => {
  const { page } = desk;
  const camera = join(desk.home, 'camera');
  mkdirSync(camera);
  await desk.answerDialogs(desk.project);
  await page.getByRole('button', { name: /^New project/ }).click();
  await desk.answerDialogs(camera);
  await desk.button('Watch a folder…').click();
  copyFileSync(join(desk.card, 'c.jpg'), join(camera, 'P1_1.jpg'));
  await page.getByLabel('Disc diameter (cm)').fill('5');
  await desk.press('Enter');
  await expect(page.getByText('P1_1: No disc')).toBeVisible();
  copyFileSync(join(desk.card, 'b.jpg'), join(camera, 'P1_2.jpg'));
  await desk.shows('P1_2.jpg');
  await desk.button('Group them…').click();
  await expect(page.getByText('Photos that fit: 2 of 2. Plants: 1.')).toBeVisible();
  await desk.button('Apply').click();
  await expect(page.getByText(/^Plant P1 ·/)).toBeVisible();
  await desk.button('Stop watching').click();
  await expect(page.getByText(/^Watching/)).toBeHidden();
});

test('the branch count is asked about, and varieties are seen as skeletons and saved as PDF', async ({ desk }) => {
  const { page } = desk;
  await desk.open();
  writeFileSync(join(desk.home, 'plan.csv'), '编号,品种,分枝数\na,Bushy,4\nb,Plain,1\n');
  await drop(desk, join(desk.home, 'plan.csv'));
  await expect(desk.button('Import')).toBeDisabled();
  await desk.button('Yes: an unbranched plant has 1').click();
  await desk.button('Import').click();
  await desk.button('Accuracy').click();
  await expect(page.getByLabel('Trait', { exact: true })).toHaveValue('stems');

  await desk.button('Varieties').click();
  await expect(page.getByRole('img', { name: /^Height \(cm\) against Main-stem nodes/ })).toBeVisible();
  await desk.answerDialogs(join(desk.home, 'out.pdf'));
  await desk.button('Save report…').click();
  await expect(page.getByText('Saved as out.pdf')).toBeVisible();
  expect(readFileSync(join(desk.home, 'out.pdf'), 'latin1')).toMatch(/^%PDF-[^]*Varieties, as measured by the model/);
  await page.getByText('Skeletons', { exact: true }).click();
  await expect(page.getByRole('img', { name: 'Bushy' }).locator('path[d^="M"][stroke="#e69f00"]')).toHaveCount(3);
  await page.getByRole('img', { name: 'Plain' }).locator('circle').last().click();
  await desk.shows('b.jpg');
});

test('a new project becomes a custom task, whose boxes are counted and tagged', async ({ desk }) => {
  const { page } = desk;
  await drop(desk, join(desk.card, 'b.jpg'));
  await page.getByLabel('Task').selectOption('Something else');
  await desk.button('Continue').click();
  await desk.shows('b.jpg');
  await expect(desk.button('Trace a stem')).toBeHidden();
  await expect(page.getByRole('dialog')).toBeHidden();
  await desk.press('w');
  await desk.drag([500, 500], [900, 800]);
  await expect(desk.trait('object', 'reviewed')).toHaveText('1');
  await desk.press('Shift+T');
  await expect(page.getByRole('dialog').locator('input:focus')).toBeVisible();
  await page.keyboard.type('night,');
  await desk.button('Apply').click();
  await expect(page.getByRole('complementary').getByText('night')).toBeVisible();
  await desk.press('Control+,');
  await expect(page.getByLabel('Task')).toBeDisabled();
});
