import { userInfo } from 'node:os';
import { expect } from '@playwright/test';
import { internode } from '../support/command-line';
import { test } from '../support/desk';

test('the most doubtful comes first; one key accepts it and moves on; a new run leaves it alone', async ({ desk }) => {
  await desk.open('c.jpg');
  await expect(desk.rows.first()).toContainText(/c.jpg.*No disc/);
  const next = (await desk.rows.nth(1).textContent()).slice(0, 5);
  await desk.press('Space');
  await desk.shows(next);
  const [reviewed, model] = [await desk.stored('c.jpg', 'reviewed'), await desk.stored('c.jpg', 'model')];
  expect([reviewed.status, reviewed.plants]).toEqual([
    'accepted',
    model.plants.map((plant) => ({ ...plant, doubt: undefined })),
  ]);
  internode('predict', desk.project, '--min-score', '0.8');
  expect(await desk.stored('c.jpg', 'reviewed')).toEqual(reviewed);
  expect((await desk.stored('c.jpg', 'model')).detections.length).toBeLessThan(model.detections.length);

  await desk.electron.close();
  await desk.start();
  await desk.open('c.jpg');
  await expect(desk.rows.last()).toContainText('c.jpg');
  await expect(
    desk.page.getByText(new RegExp(`Reviewed by ${userInfo().username}, .*${new Date().getFullYear()}`)),
  ).toBeVisible();
});

test('predictions look unlike labels, and those under the slider are left out on accepting', async ({ desk }) => {
  await desk.open();
  const { detections } = await desk.stored();
  const shapesLayer = () =>
    desk.page
      .locator('.layer')
      .last()
      .evaluate((canvas) => canvas.toDataURL());
  await desk.page.getByRole('slider', { name: 'Least score' }).focus();
  await desk.page.keyboard.press('Tab');
  await desk.page.keyboard.press('Shift+Tab');
  await desk.press(...Array(60).fill('ArrowRight'));
  const kept = detections.filter(({ score }) => score >= 0.6).length;
  await expect(desk.page.getByText(`${detections.length - kept} left out`)).toBeVisible();
  await desk.view();
  const asPredicted = await shapesLayer();
  await desk.button('Accept and move on').click();
  await desk.show('a.jpg');
  expect((await desk.stored()).detections).toHaveLength(kept);
  expect(await shapesLayer()).not.toBe(asPredicted);
});

test('“nothing here” is a saved state, and an exclusion keeps its reason', async ({ desk }) => {
  await desk.open();
  await desk.press('Shift+N');
  expect(await desk.stored('a.jpg', 'reviewed')).toMatchObject({
    status: 'accepted',
    detections: [],
    flags: ['noPlant'],
  });
  await expect(desk.rows.filter({ hasText: 'a.jpg' })).toContainText('Nothing here');

  await desk.show('b.jpg');
  await desk.press('Shift+X');
  await desk.page.getByLabel('Reason').pressSequentially('wet and dark');
  await desk.press('Enter');
  expect(await desk.stored('b.jpg')).toMatchObject({ status: 'excluded', excludedFor: 'wet and dark' });
  await desk.button('Include again').click();
  expect(await desk.stored('b.jpg')).toMatchObject({ status: 'predicted', excludedFor: null });
});

test('search and filters narrow the list, and the grid accepts many in one step', async ({ desk }) => {
  const { page } = desk;
  await page.getByRole('button', { name: 'Try the sample' }).click();
  await expect(page.getByRole('status')).toContainText('Finished', { timeout: 70_000 });
  await desk.press('/');
  await page.keyboard.type('102-2');
  await expect(desk.rows).toHaveCount(2);
  await desk.button('Filters').click();
  await page.getByLabel('Flag').selectOption('No disc');
  await expect(desk.rows).toHaveText([/102-2_b.jpg/]);
  await desk.button('1 shown · show all').click();
  await page.getByLabel('Variety').selectOption('Drawn B');
  await page.getByLabel('Status').selectOption('To review');
  const listed = await desk.rows.count();

  await desk.button('Thumbnail grid').click();
  await expect(page.locator('.tile')).toHaveCount(listed);
  await expect(page.locator('.tile polyline').first()).toBeAttached();
  await desk.button('Select all').click();
  await page.locator('.tile').first().click();
  await desk.press('Space');
  await expect(page.getByText(`${listed - 1} of 27 reviewed`)).toBeVisible();
  await expect(page.locator('.tile')).toHaveCount(1);
  await desk.press('Control+z');
  await expect(page.getByText('0 of 27 reviewed')).toBeVisible();
});
