import { expect } from '@playwright/test';
import { add, interpolate } from '#core/geometry/point';
import { drop } from '../support/app';
import { near, test } from '../support/desk';

const stemsOf = async (desk) => (await desk.stored()).plants[0].stems;
const lengthsOf = async (desk) => (await stemsOf(desk)).map(({ length }) => length);

test('one gesture each adds, deletes, grows and re-hangs, and a branch moves and goes as a whole', async ({ desk }) => {
  await desk.open();
  const stems = await stemsOf(desk);
  const [main, ...branches] = stems;
  const lengths = stems.map(({ length }) => length);
  const middle = interpolate(main.at(-3), main.at(-4), 0.5);
  await desk.doubleClick(middle);
  expect(await lengthsOf(desk)).toEqual(lengths.with(0, lengths[0] + 1));
  await desk.rightClick(middle);
  expect(await stemsOf(desk)).toEqual(stems);

  await desk.drag(main.at(-1), interpolate(main.at(-2), main.at(-1), 2), { button: 'right' });
  expect(await lengthsOf(desk)).toEqual(lengths.with(0, lengths[0] + 1));
  await desk.press('Control+z');
  await expect(desk.page.getByText('Undid an edit of a.jpg')).toBeVisible();

  const last = branches.at(-1);
  await desk.drag(interpolate(last[0], last[1], 0.6), main.at(-4));
  expect((await stemsOf(desk)).at(-1)).toEqual(last.with(0, main.at(-4)));

  await desk.click(interpolate(last[1], last[2], 0.5));
  await desk.drag(last[1], add(last[1], [0, 40]));
  expect((await stemsOf(desk)).at(-1).slice(1)).toEqual(last.slice(1).map(([x, y]) => [near(x, 4), near(y + 40, 4)]));
  await desk.press('Delete');
  expect(await stemsOf(desk)).toEqual(stems.slice(0, -1));
});

test('a stem that is half traced is kept by Accept, and a click adds a pod or takes it away', async ({ desk }) => {
  const [main] = desk.truths['a.jpg'].stems;
  await desk.startFromNothing();
  await desk.press('t');
  await desk.click(main[0], main[4], main[8]);
  await desk.press('i');
  const pod = add(main[4], [0, 50]);
  await desk.click(pod, add(main[8], [0, 50]), pod);
  await desk.press('t');
  await desk.click(main[8], main[12]);
  await desk.press('Space');
  expect(await desk.stored()).toMatchObject({ status: 'accepted', plants: [{ traits: { nodes: 4, pods: 1 } }] });
});

test('the first photo has its skeleton, and closing the window keeps a stem that is half traced', async ({ desk }) => {
  await desk.open('c.jpg');
  await expect(desk.page.getByText('Each internode and branch')).toBeVisible();
  await expect(desk.page.locator('details p').first()).toContainText(/\d+, \d+/);
  const [main] = (await desk.stored('c.jpg')).plants[0].stems;
  await desk.press('t');
  await desk.click(main[6], add(main[6], [60, 150]));
  await desk.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  await desk.electron.waitForEvent('close');
  await desk.start();
  expect((await desk.stored('c.jpg')).plants[0].traits.branches).toBe(2);
});

test('a typed value and a voided trait are marked in the report, and undone from another screen', async ({ desk }) => {
  const { page } = desk;
  await desk.open();
  await desk.trait('Branches', 'reviewed').getByRole('button').click();
  await page.getByLabel('Value').fill('5');
  await desk.press('Enter');
  await desk.trait('Height (cm)', 'reviewed').getByRole('button').click();
  await page.getByLabel('Reason').fill('broken tip');
  await desk.button('Void it').click();
  const [current, model] = [(await desk.stored()).plants[0], (await desk.stored('a.jpg', 'model')).plants[0]];
  expect(current).toMatchObject({
    traits: { branches: 5, stems: 6, heightCm: null },
    overrules: [{ value: 5 }, { reason: 'broken tip' }],
  });
  expect(model.traits).toMatchObject({ branches: 3, heightCm: null, pods: current.traits.pods });
  await desk.press('Control+5', 'Control+z');
  await expect(page.getByText('Undid a typed or voided trait of a.jpg')).toBeVisible();
  expect((await desk.stored()).plants[0].traits.heightCm).toBeGreaterThan(50);
});

test('the quick pass moves a base with one click, and one key accepts its page', async ({ desk }) => {
  const { page } = desk;
  await desk.open('b.jpg');
  const height = async () => (await desk.stored('b.jpg')).plants[0].traits.heightCm;
  const before = await height();
  await desk.press('Control+b');
  const base = page.getByRole('img', { name: 'Base of b.jpg' });
  await expect(page.getByRole('img', { name: 'Base of c.jpg' })).toBeHidden();
  const { width, height: side } = await base.boundingBox();
  // A quarter of the close-up is a twentieth of the plant.
  await base.click({ position: { x: width / 2, y: 0.75 * side } });
  await expect.poll(height).toEqual(near(1.05 * before, 0.5));
  await page.waitForTimeout(700);
  await desk.press('Space');
  await expect(page.getByText('No plant is left')).toBeVisible();
  expect([(await desk.stored('b.jpg')).status, (await desk.stored('c.jpg')).status]).toEqual(['accepted', 'predicted']);
});

test('undoing an import empties the list, redoing fills it again, and ticks do not outlive their action', async ({
  desk,
}) => {
  const { page } = desk;
  await drop(desk, desk.card);
  await page.getByLabel('Disc diameter').fill('5');
  await desk.press('Enter');
  await expect(page.getByRole('status')).toContainText('Finished');
  await desk.shows('c.jpg');
  await desk.press('Control+z');
  await expect(page.getByText('Undid importing 3 files')).toBeVisible();
  await expect(desk.rows).toHaveCount(0);
  await desk.press('Control+y');
  await expect(desk.rows).toHaveCount(3);

  await desk.press('Control+g');
  await page.locator('.tile').first().click();
  await desk.press('Shift+X');
  await page.getByLabel('Reason').fill('wet');
  await desk.press('Enter');
  await page.locator('.tile').last().click();
  await desk.press('Control+Shift+D');
  await expect(desk.rows).toHaveCount(2);
});
