import { expect } from '@playwright/test';
import { headingDeg, step } from '#core/geometry/point';
import { near, test } from '../support/desk';

test('traits follow a drag, beside the model’s, and the prediction stays as it was', async ({ desk }) => {
  await desk.open('b.jpg');
  const model = await desk.stored('b.jpg', 'model');
  const [
    {
      stems: [main],
      traits,
    },
  ] = model.plants;
  const shown = async (column) => Number(await desk.trait('Height (cm)', column).textContent());
  await desk.drag(main.at(-1), step(main.at(-1), headingDeg(main[0], main.at(-1)), 2 * model.pxPerCm), {
    async midway() {
      await expect.poll(() => shown('reviewed')).toEqual(near(traits.heightCm + 2, 0.2));
      expect((await desk.stored('b.jpg')).status).toBe('predicted');
    },
  });
  expect(await shown('model')).toEqual(near(traits.heightCm, 0.06));
  expect((await desk.stored('b.jpg')).plants[0].traits.heightCm).toEqual(near(traits.heightCm + 2, 0.2));
  expect(await desk.stored('b.jpg', 'model')).toEqual({ ...model, status: 'edited' });
});

test('the base, a link and the main stem are the person’s to choose, and stay chosen', async ({ desk }) => {
  await desk.open();
  const [main, branch] = (await desk.stored()).plants[0].stems;
  const stems = async () => (await desk.stored()).plants[0].stems;
  const above = main[main.findIndex((node) => node.join() === branch[0].join()) + 1];
  await desk.click(branch[1]);
  await desk.press('l');
  await desk.click(above);
  expect(await stems()).toContainEqual([above, ...branch.slice(1)]);

  await desk.click(branch.at(-1));
  await desk.press('m');
  await desk.click(main[1]);
  await desk.button('Make this node the base').click();
  const chosen = await stems();
  expect([chosen[0][0], chosen[0].at(-1)]).toEqual([main[1], branch.at(-1)]);

  await desk.electron.close();
  await desk.start();
  await desk.open();
  await expect(desk.trait('Main-stem nodes', 'reviewed')).toHaveText(String(chosen[0].length));
});

test('a disc is drawn and refined, and a ruler sets the scale of one photo or many', async ({ desk }) => {
  const { page } = desk;
  const scale = async (name) => (await desk.stored(name)).pxPerCm;
  await desk.open('c.jpg');
  const found = await scale('a.jpg');
  await expect(page.getByRole('list', { name: 'To check' })).toContainText('No disc');
  await desk.press('Control+f', 'k');
  await desk.drag([300, 400], [800, 400]);
  expect(await scale('c.jpg')).toEqual(near(100, 1.5));
  await desk.drag([800, 400], [900, 400]);
  expect(await scale('c.jpg')).toEqual(near(120, 1.5));

  await desk.button('For all 3, replacing 2 scales').click();
  expect(await scale('a.jpg')).toEqual(near(120, 1.5));
  await desk.press('Control+z');

  async function measureLine(lengthCm, button) {
    await desk.press('u');
    await desk.drag([300, 1500], [2300, 1500]);
    await page.getByLabel('True length of the line').fill(lengthCm);
    await desk.button(button).click();
  }
  await measureLine('100', 'Set for this photo');
  expect([await scale('c.jpg'), await scale('a.jpg')]).toEqual([near(20, 0.1), found]);
  await measureLine('50', 'For all 3, replacing 2 scales');
  expect([await scale('c.jpg'), await scale('a.jpg')]).toEqual([near(40, 0.2), near(40, 0.2)]);
  await desk.press('Control+z');
  expect([await scale('c.jpg'), await scale('a.jpg')]).toEqual([near(20, 0.1), found]);
});

test('the free ruler and the protractor read out, and store nothing', async ({ desk }) => {
  await desk.open();
  const before = await desk.stored();
  const reading = async () => parseFloat(await desk.page.getByLabel('Reading').textContent());
  await desk.press('Control+f', 'u');
  await desk.drag([300, 300], [300 + 40 * before.pxPerCm, 300]);
  expect(await reading()).toEqual(near(40, 0.3));
  await desk.press('p');
  await desk.click([1300, 1000], [500, 1000], [1100, 400]);
  expect(await reading()).toEqual(near(45, 0.6));
  expect(await desk.stored()).toEqual(before);
});
