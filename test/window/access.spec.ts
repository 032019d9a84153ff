import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { launch } from '../support/app';
import { internode } from '../support/command-line';
import { copyFolder } from '../support/copy-folder';
import { test } from '../support/desk';

/** Each with something that is there only once it has loaded. */
const SCREENS = Object.entries({
  Photos: '.stage',
  Plants: 'input.reading',
  Accuracy: '[aria-label="Worst plants"]',
  Varieties: 'section[aria-label="Varieties"]',
  Dataset: 'text=Make the split',
  Models: 'text=Python with PyTorch',
});

async function expectAccessible(page, where) {
  // A note that fades out during the scan would fail on contrast.
  await expect(page.locator('.mantine-Loader-root, .mantine-Notification-root')).toHaveCount(0);
  await page.waitForFunction(() => document.getAnimations().length === 0);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map(({ html, any }) => `${id}: ${html.slice(0, 140)} ${any[0]?.message ?? ''}`),
  );
  expect.soft(found, where).toEqual([]);
}

async function openTrial(desk) {
  copyFolder(desk.template, desk.project);
  writeFileSync(join(desk.home, 'plan.csv'), 'plant,variety,block,height\na,A,1,62\nb,B,1,50\nc,A,2,64\nd,B,2,53\n');
  internode('import', desk.project, join(desk.home, 'plan.csv'));
  await desk.open();
  await desk.press('Space');
  await expect(desk.page.getByText('1 of 3 reviewed')).toBeVisible();
}

test('every screen is reached by keyboard and passes axe, light and dark', async ({ desk }) => {
  const { page } = desk;
  await expectAccessible(page, 'Welcome');
  await openTrial(desk);
  for (const [index, [name, content]] of SCREENS.entries()) {
    await desk.press(`Control+${index + 1}`);
    await expect(desk.button(name)).toHaveAttribute('aria-current', 'page');
    await page.locator(content).first().waitFor();
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
      await expectAccessible(page, `${name}, ${colorScheme}`);
    }
  }
  await desk.press('Control+,');
  await expect(page.getByRole('dialog')).toBeVisible();
  await expectAccessible(page, 'Settings');
});

test('the window and its reports switch to Chinese, which is remembered, and follow the system', async ({ desk }) => {
  await openTrial(desk);
  await desk.button('Language').click();
  await desk.page.getByRole('menuitem', { name: '简体中文' }).click();
  await expect(desk.trait('株高 (cm)', 'ruler')).toHaveText(/^\d/);
  await desk.button('准确度').click();
  await expect(desk.page.getByRole('group', { name: '平均绝对误差' })).toBeVisible();
  await expect
    .poll(() => desk.electron.evaluate(({ Menu }) => Menu.getApplicationMenu().items.map(({ label }) => label)))
    .toContain('文件');
  await desk.electron.close();
  await desk.start();
  await expect(desk.page.getByRole('heading', { name: '拍照即可考种' })).toBeVisible();

  // Only Linux takes its language from the environment.
  if (process.platform !== 'linux') return;
  const { electron, page } = await launch(join(desk.home, 'other'), 1366, 768, { env: { LANGUAGE: 'zh_CN' } });
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
  await electron.close();
});
