import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { drop, onScreen } from '../support/app';
import { countingProject, SEEDS } from '../support/counting-project';
import { test } from '../support/desk';
import { homeVariables } from '../support/empty-home';
import { mockPython } from '../support/mock-python';
import { tileModel } from '../support/onnx';

// The chosen Python is remembered with a person's settings, which must not be the real ones.
const environment = process.env;
test.beforeAll(({ prepared }) => {
  process.env = { ...environment, ...homeVariables(prepared.folder), INTERNODE_PYTHON: '' };
});
test.afterAll(() => void (process.env = environment));

test('a model is brought in, its mistakes are seen, and a better one is trained, stopped, resumed and adopted', async ({
  desk,
}) => {
  const { page, home } = desk;
  await drop(desk, await countingProject(home));
  await desk.shows('tray 0.png');
  await desk.button('Models').click();

  writeFileSync(
    join(home, 'poor.onnx'),
    tileModel(
      'custom',
      ['seed'],
      [
        [...SEEDS[0], 0.9, 0],
        [280, 30, 20, 20, 0, 0.9, 0],
      ],
    ),
  );
  await desk.answerDialogs(join(home, 'poor.onnx'));
  await desk.button('Add an ONNX model…').click();
  await desk.button('Use this model').click();
  await desk.button('Measure all photos with it').click();
  await page.getByText('Detection report').click();
  await expect(page.getByRole('region', { name: 'By class' }).getByRole('row').nth(1)).toContainText(
    '0.5000.5000.500101010',
  );
  await desk.button('tray 3.png').click();
  await desk.shows('tray 3.png');
  await expect(page.getByRole('note')).toHaveText('1 missed1 false');
  const falseBox = await onScreen(desk, [280, 30]);
  const colour = await page.locator('.lower-canvas').evaluate((canvas, [x, y]) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [...canvas.getContext('2d').getImageData(x - left, y - top, 1, 1).data];
  }, falseBox);
  expect(colour[0]).toBeGreaterThan(2 * colour[1]);

  await desk.button('Models').click();
  await page.getByText('Models and training').click();
  await page.getByRole('button', { name: 'Train a model' }).click();
  const good = tileModel(
    'custom',
    ['seed'],
    SEEDS.map((seed) => [...seed, 0.9, 0]),
  );
  const python = mockPython(home, { results: { 'model.onnx': good }, waitsAt: 6 });
  await desk.answerDialogs(python);
  await desk.button('Choose a Python…').click();
  await expect(page.getByRole('group', { name: 'Python with PyTorch' })).toContainText(python);
  await desk.button('Train').click();
  await expect(page.getByRole('status').filter({ hasText: 'Training' })).toContainText(
    /60% · 4 min.* left · loss 0.500 · score/,
  );
  await desk.button('Stop').click();
  await desk.button('Resume').click();
  await expect(page.getByText('It does better than poor.onnx on 2 test photos.')).toBeVisible();
  expect(JSON.parse(readFileSync(join(home, 'seen.json'), 'utf8')).firstStep).toBe(6);
  await expect(page.getByRole('region', { name: 'What it trained on' })).toContainText('these 7 photos');
  await desk.button('Use this model').click();
  await expect(page.getByRole('button', { name: /^trained-1/ })).toContainText('In use');
});

test('the shipped model shows its card', async ({ desk }) => {
  await desk.open();
  await desk.button('Models').click();
  await desk.page.getByRole('button', { name: /^soybean.onnx/ }).click();
  await expect(desk.page.getByRole('region', { name: 'Model card' })).toContainText('Re-YOLOv5');
});
