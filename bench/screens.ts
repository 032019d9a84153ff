import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import { round } from '#core/numbers';
import { Project } from '../src/main/engine/store/project';
import { drop, launch } from '../test/window/app';
import { inScratch, internode } from './command-line';
import { frameP95Ms } from './frames';
import { addPredictedPhotos, writeLargeSheet } from './large-trial';

const PHOTOS = 50_000;
const SHAPES_EACH = 40;

/** A trial of 15,000 plants with 50,000 measured photos, all accepted, with 2 million labels. */
export async function writeHugeProject(folder: string, sheet: string): Promise<void> {
  writeLargeSheet(sheet);
  internode('import', folder, sheet);
  await addPredictedPhotos(folder, PHOTOS);
  const { db } = Project.open(folder);
  db.transaction(() => {
    db.run(
      `INSERT INTO reviews SELECT id, '{"bases":[],"onMainStem":[],"links":{}}', 1, 'bench', imported_at, NULL FROM photos`,
    );
    db.run(
      `WITH RECURSIVE shapes (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM shapes WHERE n < ?)
       INSERT INTO labels SELECT id || n, id, 'pod', 50 * n, 900, 20 + 3 * n, 30, n, NULL, NULL FROM (SELECT id FROM photos ORDER BY id), shapes`,
      SHAPES_EACH,
    );
    // As storing each review would have done.
    shapeCounts(db);
  });
  db.close();
}

/** From the drop or the click until the screen has its content. */
export async function timeScreens(project: string, home: string): Promise<object> {
  const app = await launch(home, 1920, 1080);
  const { page } = app;
  async function msUntil(start: number, shown: Locator): Promise<number> {
    await shown.first().waitFor({ timeout: 30_000 });
    return round(performance.now() - start, 0);
  }
  const droppedAt = performance.now();
  await drop(app, project);
  const figures: Record<string, number> = {
    openMs: await msUntil(droppedAt, page.getByRole('listbox').getByRole('option')),
    wholeListMs: await msUntil(droppedAt, page.getByText(`of ${PHOTOS} reviewed`)),
  };
  const contents = {
    Plants: page.locator('input.reading'),
    Accuracy: page.locator('.plots svg'),
    Varieties: page.locator('[aria-label="PhotoResult of variance"]'),
    Dataset: page.locator('main td'),
    Models: page.getByText('Comes with Internode'),
    Photos: page.locator('.stage'),
  };
  for (const [name, content] of Object.entries(contents)) {
    await page.waitForTimeout(1500);
    const button = await page.locator('header nav').getByText(name).elementHandle();
    const clickedAt = performance.now();
    await button?.dispatchEvent('click');
    figures[`${name.toLowerCase()}Ms`] = await msUntil(clickedAt, content);
    if (name !== 'Plants') continue;
    await page.mouse.move(900, 500);
    figures.gridScrollFrameP95Ms = await frameP95Ms(page, () => page.mouse.wheel(0, 120));
  }
  await app.electron.close();
  return figures;
}

export function screens(): Promise<object> {
  return inScratch(async (folder) => {
    const project = join(folder, 'project');
    await writeHugeProject(project, join(folder, 'sheet.csv'));
    const figures = await timeScreens(project, join(folder, 'home'));
    console.log('A simulated trial of 15,000 plants, 50,000 photos and 2 million labels');
    console.table(figures);
    return figures;
  });
}
