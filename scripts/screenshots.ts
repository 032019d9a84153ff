// Pictures the sample project for the docs: `tsx scripts/with-window.ts node_modules/tsx/dist/cli.mjs scripts/screenshots.ts FOLDER`.
import { join } from 'node:path';
import { launch } from '../test/support/app';
import { inScratch } from '../test/support/command-line';

const [folder] = process.argv.slice(2);

await inScratch(async (home) => {
  for (const [width, height] of [
    [1366, 768],
    [1920, 1080],
  ]) {
    const { electron, page } = await launch(home, width, height);
    await page.getByRole('button', { name: 'Try the sample' }).click();
    await page.getByText('of 27 reviewed').waitFor({ timeout: 120_000 });
    if (width === 1366) await page.getByRole('button', { name: 'Dismiss' }).click();
    await page.getByLabel('Search photos').fill('202-2');
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: /show all/ }).click();
    await page.mouse.move(0, 0);
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme });
      await page.waitForTimeout(1500);
      await page.screenshot({ path: join(folder, `canvas-${width}-${colorScheme}.png`) });
    }
    await electron.close();
  }
});
