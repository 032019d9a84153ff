import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { round } from '#core/numbers';
import { drop, enginePid, launch, onScreen, type App } from '../test/support/app';
import { inScratch } from '../test/support/command-line';
import { dragP95Ms } from './frames';
import { writeCard } from './speed';

const STRETCHES = 5;

const residentMb = (pid: number): number =>
  round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1000, 0);

async function doneOf({ page }: App): Promise<number> {
  const [, done = '0'] =
    /([\d,]+) of [\d,]+ · /.exec((await page.getByRole('status').first().textContent()) ?? '') ?? [];
  return Number(done.replaceAll(',', ''));
}

/** A card of many photos is dropped on the window, and a person pans the canvas now and then while it is measured. */
export function longBatch({ photos }: { photos: number }): Promise<object> {
  return inScratch(async (folder) => {
    await writeCard(join(folder, 'card'), photos);
    const app = await launch(join(folder, 'home'), 1920, 1080);
    const { page, electron } = app;
    await drop(app, join(folder, 'card'));
    await page.getByLabel('Disc diameter (cm)').pressSequentially('5');
    await page.keyboard.press('Enter');
    await page.locator('.stage[data-photo]').waitFor();
    const stretches = [];
    let done = await doneOf(app);
    for (let stretch = 1; stretch <= STRETCHES; stretch++) {
      const [began, before] = [performance.now(), done];
      const panFrameP95Ms = await dragP95Ms(app, await onScreen(app, [1368, 912]), 'middle');
      while ((done = await doneOf(app)) < (stretch * photos) / STRETCHES) await page.waitForTimeout(500);
      const processes = await electron.evaluate(({ app: itself }) => itself.getAppMetrics());
      stretches.push({
        done,
        msPerPhoto: round((performance.now() - began) / (done - before), 1),
        panFrameP95Ms,
        engineMb: residentMb(enginePid(app)),
        pageMb: residentMb(processes.filter(({ type }) => type === 'Tab')[0].pid),
      });
    }
    await electron.close();
    console.log('Drawn 2736x1824 photos, imported and measured in the window');
    console.table(stretches);
    return { stretches };
  });
}
