import assert from 'node:assert/strict';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { NOTHING, type Annotation } from '#core/annotation/annotation';
import { plantsOf } from '#core/annotation/stems';
import { sum } from '#core/numbers';
import { POINTER_REACH } from '#core/review/pick';
import { scoreSkeleton } from '#core/scoring/skeleton-score';
import { annotatedPhoto } from '../src/main/engine/store/annotated-photo';
import { storedFiles } from '../src/main/engine/store/photos';
import { Project } from '../src/main/engine/store/project';
import { drop, launch, onScreen, type App } from '../test/support/app';
import { inScratch, internode } from '../test/support/command-line';
import { costOf, faultsIn, planGestures, type Gesture, type Scene } from './gesture-plan';
import { readRealPhotos } from './real-photos';

const PLANTS = ['s009', 's027', 's007', 's040', 's082', 's115', 's020', 's021'];
const MOST_PLANS = 8;

async function play(app: App, gesture: Gesture): Promise<void> {
  const { mouse, keyboard } = app.page;
  if ('at' in gesture) {
    const place = await onScreen(app, gesture.at);
    await mouse.click(...place, {
      button: gesture.kind === 'rightClick' ? 'right' : 'left',
      clickCount: gesture.kind === 'doubleClick' ? 2 : 1,
    });
    return 'key' in gesture ? keyboard.press(gesture.key) : undefined;
  }
  const button = gesture.kind === 'drag' ? 'left' : 'right';
  for (const [index, place] of gesture.path.entries()) {
    await mouse.move(...(await onScreen(app, place)), { steps: 3 });
    if (index === 0) await mouse.down({ button });
  }
  await mouse.up({ button });
}

/** From a model's predictions for eight real plants to their labels, pods aside, by pointer and keys in the real window. */
export async function gestures({
  data,
  model,
  screenshots,
}: {
  data?: string;
  model?: string;
  screenshots?: string;
}): Promise<object> {
  if (data === undefined) {
    console.log('Gestures are not counted: name the real photos with --data.');
    return {};
  }
  const photos = readRealPhotos(data, 'soybean').filter(({ name }) => PLANTS.includes(name));
  const figures = await inScratch(async (folder) => {
    const path = join(folder, 'project');
    internode(
      'import',
      path,
      ...photos.map(({ file }) => file),
      '--disc-cm',
      '5',
      '--predict',
      ...(model ? ['--model', model] : []),
    );
    const [app, { db }] = [await launch(join(folder, 'home'), 1920, 1080), Project.open(path)];
    const { page } = app;
    await drop(app, path);
    const counts: Record<string, number> = {};
    let doubleClicks = 0;
    for (const {
      name,
      plants: [truth],
    } of photos) {
      await page.getByRole('listbox').getByRole('option').filter({ hasText: name }).click();
      await page.locator(`.stage[data-photo="${name}.jpg"]`).waitFor();
      const id = storedFiles(db).find((file) => file.name.startsWith(name))?.id ?? '';
      const stored = async (): Promise<Annotation> => {
        await onScreen(app, [0, 0]);
        await page.getByText('Saved', { exact: true }).waitFor();
        const { review, prediction } = annotatedPhoto(db, id);
        return review ?? prediction ?? NOTHING;
      };
      await stored();
      const zoom = Number((await page.locator('.stage').getAttribute('data-view'))?.split(',')[0]);
      const scene: Scene = {
        truth,
        weakNodes: annotatedPhoto(db, id).prediction?.weakNodes ?? [],
        reach: POINTER_REACH / zoom,
        futile: [],
      };
      if (screenshots) await page.screenshot({ path: join(screenshots, `${name}.png`) });
      // A plan that the real pointer does not bear out is made again, and all of both count.
      counts[name] = 0;
      for (let plans = 0; plans < MOST_PLANS && faultsIn(await stored(), truth) > 0; plans++)
        for (const gesture of planGestures(await stored(), scene)) {
          const before = (await stored()).nodes;
          await play(app, gesture);
          if (isDeepStrictEqual((await stored()).nodes, before)) scene.futile.push(gesture);
          counts[name] += costOf(gesture);
          if (gesture.kind === 'doubleClick') doubleClicks++;
        }
      const [found, ...others] = plantsOf((await stored()).nodes);
      const { linkF1, nodeF1, rightMainStem } = scoreSkeleton(
        found.map((stem) => stem.path),
        truth,
      );
      assert.deepEqual([name, linkF1, nodeF1, rightMainStem, others], [name, 1, 1, true, []]);
    }
    db.close();
    await app.electron.close();
    return { ...counts, all: sum(Object.values(counts)), doubleClicks };
  });
  console.table(figures);
  return figures;
}
