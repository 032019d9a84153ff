import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { round } from '#core/numbers';
import { drop, launch, onScreen } from '../test/support/app';
import { inScratch } from '../test/support/command-line';
import { dragP95Ms, frameP95Ms, p95, STEPS } from './frames';
import { writeLargeProject } from './large-project';

const SIZES = { total: 20_000, real: 48, shapes: 5000 };
const PHOTOS_STEPPED = 32;
/** A brisk look at each photo before the next. */
const DWELL_MS = 250;

/** From the key going down to the frame after the one that painted the next photo with its shapes. */
async function nextPhotoMs(page: Page): Promise<number> {
  const watch = await page.locator('.stage').evaluateHandle((stage: HTMLElement) => {
    const before = stage.dataset.photo;
    const pressed = new Promise<number>((resolve) =>
      window.addEventListener('keydown', ({ timeStamp }) => resolve(timeStamp), { once: true, capture: true }),
    );
    const elapsed = pressed.then(async (start) => {
      while (stage.dataset.photo === before || stage.dataset.pictureWidth === '0')
        await new Promise(requestAnimationFrame);
      return performance.now() - start;
    });
    return { elapsed };
  });
  await page.keyboard.press('d');
  return watch.evaluate(({ elapsed }) => elapsed);
}

export function canvas(): Promise<object> {
  return inScratch(async (folder) => {
    const project = join(folder, 'project');
    const node = await writeLargeProject(project, SIZES);
    const launchedAt = performance.now();
    const app = await launch(join(folder, 'home'), 1920, 1080);
    const windowMs = round(performance.now() - launchedAt, 0);
    const { page } = app;
    const droppedAt = performance.now();
    await drop(app, project);
    await page.getByRole('listbox').getByRole('option').first().waitFor();
    const openProjectMs = round(performance.now() - droppedAt, 0);
    await page.getByLabel('Order').selectOption('By name');
    await page.getByLabel('Search photos').fill('00000');
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: /show all/ }).click();
    await page.locator('.stage[data-photo="00000.jpg"]').waitFor();
    await page.keyboard.press('Control+f');
    await page.waitForTimeout(1000);

    const middle = await onScreen(app, [3000, 2000]);
    const dragFrameP95Ms = await dragP95Ms(app, await onScreen(app, node), 'left');
    // Fails unless that drag really moved a shape.
    await page.getByRole('button', { name: 'Undo', disabled: false }).waitFor({ timeout: 5000 });
    const panFrameP95Ms = await dragP95Ms(app, middle, 'middle');
    const zoomFrameP95Ms = await frameP95Ms(page, (step) => page.mouse.wheel(0, step < STEPS / 2 ? -15 : 15));
    const nextMs: number[] = [];
    for (let stepped = 0; stepped < PHOTOS_STEPPED; stepped++) {
      await page.waitForTimeout(DWELL_MS);
      nextMs.push(await nextPhotoMs(page));
    }
    await app.electron.close();
    const figures = {
      shapes: SIZES.shapes,
      photos: SIZES.total,
      dragFrameP95Ms,
      panFrameP95Ms,
      zoomFrameP95Ms,
      nextPhotoP95Ms: p95(nextMs),
      windowMs,
      openProjectMs,
    };
    console.log('The window at 1920x1080, with 24-megapixel drawn photos');
    console.table(figures);
    return figures;
  });
}
