import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import { NOTHING } from '#core/annotation/annotation';
import { accept } from '#core/annotation/operations';
import { round } from '#core/numbers';
import { annotatedPhoto } from '../src/main/engine/store/annotated-photo';
import { replaceReview } from '../src/main/engine/store/annotations';
import { now } from '../src/main/engine/store/database';
import { storedFiles } from '../src/main/engine/store/photos';
import { Project } from '../src/main/engine/store/project';
import { drop, launch } from '../test/support/app';
import { inScratch, internode } from '../test/support/command-line';
import { frameP95Ms } from './frames';
import { addPredictedPhotos, writeLargeSheet } from './large-trial';

const PHOTOS = 50_000;

/** A trial of 15,000 plants with 50,000 measured photos, all accepted, with their skeletons and pods. */
export async function writeHugeProject(folder: string, sheet: string): Promise<void> {
  writeLargeSheet(sheet);
  internode('import', folder, sheet);
  await addPredictedPhotos(folder, PHOTOS);
  const { db } = Project.open(folder);
  db.transaction(() => {
    for (const { id } of storedFiles(db))
      replaceReview(db, id, {
        ...accept(annotatedPhoto(db, id).prediction ?? NOTHING),
        reviewer: 'bench',
        reviewedAt: now(),
      });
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
    Varieties: page.locator('[aria-label="Analysis of variance"]'),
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
    console.log('A simulated trial of 15,000 plants, and 50,000 accepted photos');
    console.table(figures);
    return figures;
  });
}
