import { cpSync, linkSync, mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { readSheet } from 'read-excel-file/node';
import { chordLength } from '#core/geometry/path';
import { drop, enginePid } from '../support/app';
import { copyFolder } from '../support/copy-folder';
import { near, test } from '../support/desk';

test('one click from first start shows a measured sample plant, marked as drawn', async ({ desk }) => {
  await desk.page.getByRole('button', { name: 'Try the sample' }).click();
  await expect(desk.trait('Height (cm)', 'model')).toHaveText(/^\d+\.\d$/, { timeout: 40_000 });
  await expect(desk.trait('Height (cm)', 'ruler')).toHaveText(/^\d+\.\d$/);
  await expect(desk.page.getByText('Drawn plants · simulated ruler')).toBeVisible();
});

test('a dropped folder is measured, bad files are named, and the result is saved as xlsx', async ({ desk }) => {
  const { page } = desk;
  const card = join(desk.home, '大豆 2027');
  copyFolder(desk.card, card);
  cpSync(join(card, 'a.jpg'), join(card, 'copy.jpg'));
  writeFileSync(join(card, 'empty.jpg'), '');
  await drop(desk, card);
  await page.getByLabel('Disc diameter (cm)').pressSequentially('4,5');
  await desk.press('Enter');
  await expect(page.getByRole('status')).toContainText('Finished5 of 5 · CPU');
  await expect(page).toHaveTitle('大豆 2027 – Internode');
  await desk.button('1 failed, 1 duplicate').click();
  await expect(page.getByRole('dialog')).toContainText(/empty.jpgThe file is empty.*copy.jpg.*as a.jpg/);
  await desk.press('Escape');

  const { stems, pxPerCm } = desk.truths['a.jpg'];
  const heightCm = chordLength(stems[0]) / pxPerCm;
  const shownHeight = async () => Number(await desk.trait('Height (cm)', 'model').textContent());
  await desk.show('a.jpg');
  await expect.poll(shownHeight).toEqual(near(0.9 * heightCm, 1.26));
  await desk.button('Project settings…').click();
  await page.getByLabel('Disc diameter (cm)').fill('5');
  // The photos that are there keep their disc, unless it was a mistake.
  await page.getByRole('radio').last().check();
  await page.getByLabel('Disc diameter (cm)').press('Enter');
  await expect.poll(shownHeight).toEqual(near(heightCm, 1.4));

  await desk.answerDialogs(join(desk.home, 'out.xlsx'));
  await desk.button('Save report…').click();
  await expect(page.getByText('Saved as out.xlsx')).toBeVisible();
  const [heading, ...rows] = await readSheet(join(desk.home, 'out.xlsx'));
  const column = (name) => rows.map((row) => row[heading.indexOf(name)]);
  expect(column('Photo')).toEqual(['a.jpg', 'b.jpg', 'c.jpg']);
  expect(column('Height (cm)')).toEqual([near(heightCm, 1.4), expect.any(Number), null]);
  expect(column('To check')[2]).toContain('No disc');
});

test('a job shows its time left, stops, and resumes after a restart', async ({ desk }) => {
  const card = join(desk.home, 'many');
  mkdirSync(card);
  for (let index = 0; index < 4000; index++) linkSync(join(desk.card, 'a.jpg'), join(card, `${index}.jpg`));
  await desk.answerDialogs(desk.project);
  await desk.page.getByRole('button', { name: /^New project/ }).click();
  await expect(desk.page.getByText('Add this trial’s photos')).toBeVisible();
  await desk.answerDialogs(card);
  await desk.press('Control+u');
  await desk.button('Not now').click();
  await expect(desk.page.getByRole('status')).toContainText(/seconds? left|minutes? left/);
  await desk.button('Stop').click();
  await expect(desk.page.getByRole('status')).toContainText('Stopped');

  await desk.electron.close();
  await desk.start();
  await desk.page.getByRole('button', { name: /^trial/ }).click();
  await desk.button('Resume').click();
  await expect(desk.page.getByRole('status')).toContainText('Finished4000 of 4000', { timeout: 60_000 });
  await expect(desk.trait('Height (px)', 'model')).toHaveText(/^\d+$/);
});

test('the page is sandboxed: no Node, no network, no navigation, no unchecked call', async ({ desk }) => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests)));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${server.address().port}/`;
  await desk.open();
  const found = await desk.page.evaluate(async (address) => {
    const script = Object.assign(document.createElement('script'), { textContent: 'window.ran = true' });
    document.head.append(script);
    const calls = [
      ['photo', 'no id'],
      ['changeSettings', { discCm: -1 }],
      ['writeReport', 'r.json'],
      ['openRecent', 'elsewhere'],
    ];
    const result = {
      node: [typeof require, typeof process],
      inlineScript: window.ran ?? false,
      fetched: await fetch(address, { mode: 'no-cors' }).then(
        () => true,
        () => false,
      ),
      opened: window.open(address),
      calls: await Promise.all(calls.map(async (call) => (await window.internode.call(...call)).problem?.code)),
      madeUpFile: (await window.internode.drop([new File(['x'], 'x.jpg')])).problem?.code,
    };
    location.href = address;
    await new Promise((resolve) => setTimeout(resolve, 300));
    return { ...result, origin: location.origin };
  }, url);
  server.close();
  expect(found).toEqual({
    node: ['undefined', 'undefined'],
    inlineScript: false,
    fetched: false,
    opened: null,
    calls: ['badCall', 'badCall', 'badCall', 'notAProject'],
    madeUpFile: 'badCall',
    origin: 'internode://app',
  });
  expect(requests).toBe(0);
  expect(
    await desk.electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
    ),
  ).toMatchObject({ sandbox: true, contextIsolation: true });
});

test.describe('killed', () => {
  test.skip(process.platform === 'win32', 'Finds the engine with pgrep.');

  test('right after an edit, the app has kept it', async ({ desk }) => {
    await desk.open();
    const engine = enginePid(desk);
    await desk.press('Control+f', 'q');
    await desk.click([200, 200]);
    await desk.page.getByText('Edited', { exact: true }).waitFor();
    process.kill(engine, 'SIGKILL');
    desk.electron.process().kill('SIGKILL');
    await desk.start();
    await desk.open();
    await expect(desk.page.getByText('Edited', { exact: true })).toBeVisible();
    expect(await desk.shapes('point')).toContainEqual(expect.objectContaining({ cx: near(200, 4), cy: near(200, 4) }));
  });

  test('the engine starts again, and work goes on', async ({ desk }) => {
    await desk.open();
    process.kill(enginePid(desk), 'SIGKILL');
    await expect(desk.page.getByText('The engine stopped and was started again')).toBeVisible();
    await desk.press('Space');
    await expect.poll(async () => (await desk.stored()).status).toBe('accepted');
  });
});
