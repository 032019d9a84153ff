import { expect } from '@playwright/test';
import { fromBoxFrame } from '#core/geometry/box';
import { chordLength } from '#core/geometry/path';
import { scoreSkeleton } from '#core/scoring/skeleton-score';
import { onScreen } from '../support/app';
import { near, test } from '../support/desk';

/** At the zoom that fits the photo, a pixel of the screen is over three of the photo. */
const about = (value) => near(value, 8);
const box = (cx, cy, w, h, angleDeg) => ({
  cx: about(cx),
  cy: about(cy),
  w: about(w),
  h: about(h),
  angleDeg: near(angleDeg, 1),
});

async function drawRotatedBox(desk) {
  await desk.press('e');
  await desk.drag([600, 500], [1400, 1100]);
  await desk.click([940, 880]);
  return { cx: 1000, cy: 800, w: 1000, h: 200, angleDeg: 36.87 };
}

test('a rotated box takes two gestures, and its handles move, resize and turn it', async ({ desk }) => {
  await desk.startFromNothing();
  const drawn = await drawRotatedBox(desk);
  expect(await desk.shapes('branch')).toMatchObject([box(1000, 800, 1000, 200, 36.9)]);

  await desk.drag(fromBoxFrame(drawn, [500, 0]), fromBoxFrame(drawn, [700, 0]));
  expect(await desk.shapes('branch')).toMatchObject([box(1080, 860, 1200, 200, 36.9)]);
  const [longer] = await desk.shapes('branch');
  await desk.drag(
    fromBoxFrame(longer, [longer.w / 2, longer.h / 2]),
    fromBoxFrame(longer, [longer.w / 2 - 200, longer.h / 2 + 100]),
  );
  const [wider] = await desk.shapes('branch');
  expect(wider).toMatchObject({ w: about(1000), h: about(300) });

  const [zoom] = await desk.view();
  await desk.drag(fromBoxFrame(wider, [wider.w / 2 + 28 / zoom, 0]), [wider.cx, wider.cy + 700]);
  await desk.drag([wider.cx, wider.cy], [100, 300]);
  expect(await desk.shapes('branch')).toMatchObject([box(100, 300, wider.w, wider.h, 90)]);
});

test('roLabelImg’s keys draw, turn, nudge, duplicate, relabel and delete', async ({ desk }) => {
  await desk.startFromNothing();
  await desk.press('w');
  await desk.drag([500, 400], [1100, 600]);
  const [upright] = await desk.shapes('branch');
  expect(upright).toMatchObject(box(800, 500, 600, 200, 0));
  await desk.press('v', 'v', 'z', 'c', 'c', 'c', 'x', 'ArrowRight', 'ArrowRight', 'Shift+ArrowUp');
  expect(await desk.shapes('branch')).toMatchObject([
    { angleDeg: near(6.875, 0.01), cx: near(upright.cx + 2, 1e-6), cy: near(upright.cy - 10, 1e-6) },
  ]);
  await desk.drag([1000, 490], [802, 900], { button: 'right' });
  expect(await desk.shapes('branch')).toMatchObject([{ angleDeg: near(96.9, 2) }]);

  await desk.press('Control+d', 'Control+e');
  await desk.page.getByRole('dialog').getByRole('button', { name: 'pod' }).click();
  expect((await desk.stored()).detections.map(({ label }) => label)).toEqual(['branch', 'pod']);
  await desk.press('Delete', 'r', 'Control+Shift+A', 'Delete');
  expect((await desk.stored()).detections).toHaveLength(1);
  await desk.press('Control+a', 'Control+Shift+A', 'Delete', 'Control+s');
  expect((await desk.stored()).detections).toEqual([]);
  await expect(desk.page.getByText('Every edit is saved')).toBeVisible();
});

test('a node under a long box is picked; many shapes move, copy and paste together; hidden ones stay out', async ({
  desk,
}) => {
  await desk.startFromNothing();
  await desk.press('q');
  await desk.click([1000, 800], [1800, 400], [2000, 400]);
  await drawRotatedBox(desk);
  await desk.drag([1012, 808], [1112, 808]);
  expect(await desk.shapes('branch')).toMatchObject([{ cx: about(1000) }]);

  await desk.holding('Shift', () => desk.drag([1700, 300], [2100, 500]));
  await expect(desk.page.getByText('3 shapes')).toBeVisible();
  await desk.holding('Shift', () => desk.click([1100, 800]));
  await desk.drag([1800, 400], [1800, 700]);
  const places = async () => (await desk.shapes('point')).map(({ cx, cy }) => [cx, cy]);
  expect(await places()).toEqual(
    [
      [1100, 800],
      [1800, 700],
      [2000, 700],
    ].map((place) => place.map(about)),
  );
  await desk.press('Control+c', 'Control+v');
  expect(await places()).toHaveLength(5);

  await desk.button('Hide point').click();
  await desk.press('Control+Shift+A', 'Delete');
  expect((await desk.stored()).detections.map(({ label }) => label)).toEqual(Array(5).fill('point'));
});

test('a three-branch plant is traced in under half of roLabelImg’s gestures', async ({ desk }) => {
  const { stems, pxPerCm } = desk.truths['a.jpg'];
  await desk.open();
  await desk.press('Control+Shift+A', 'Delete');
  desk.gestures = 0;
  await desk.press('t');
  for (const stem of stems) {
    await desk.click(...stem);
    await desk.press('Enter');
  }
  const { plants, detections } = await desk.stored();
  expect(scoreSkeleton(plants[0].stems, stems)).toMatchObject({ linkF1: 1, rightMainStem: true });
  expect(plants[0].traits.heightCm).toEqual(near(chordLength(stems[0]) / pxPerCm, 0.3));
  expect(detections.filter(({ label }) => label === 'branch')).toHaveLength(4);
  // At the least, roLabelImg takes a key, a drag and a name for each box, and a turn too for each branch.
  const nodes = stems.flat().length - 3;
  expect({ nodes, here: desk.gestures, roLabelImg: 3 * nodes + 4 * stems.length }).toEqual({
    nodes: 27,
    here: 35,
    roLabelImg: 97,
  });
});

test('undo takes back a whole drag, across photos, and Escape drops one', async ({ desk }) => {
  await desk.open();
  const before = await desk.stored();
  const tip = before.plants[0].stems[0].at(-1);
  await desk.drag(tip, [tip[0], tip[1] + 90], { midway: () => desk.press('Escape') });
  expect(await desk.stored()).toEqual(before);
  await desk.drag(tip, [tip[0], tip[1] + 60]);
  const dragged = await desk.stored();
  expect(dragged.status).toBe('edited');
  await desk.press(...Array(30).fill('ArrowLeft'));
  await desk.show('b.jpg');
  await desk.press('Control+z');
  await desk.shows('a.jpg');
  await desk.press(...Array(30).fill('Control+z'));
  expect(await desk.stored()).toEqual(before);
  await desk.press('Control+y');
  expect(await desk.stored()).toEqual(dragged);
});

test('zoom keeps the point under the pointer and brings full resolution; looking edits nothing', async ({ desk }) => {
  await desk.open();
  await desk.press('Control+f');
  const [fitted, anchor] = [await desk.view(), await onScreen(desk, [900, 700])];
  await desk.page.mouse.move(...anchor);
  await desk.page.mouse.wheel(0, -900);
  await expect(desk.stage).toHaveAttribute('data-picture-width', '2736');
  expect((await desk.view())[0]).toBeGreaterThan(3 * fitted[0]);
  expect(await onScreen(desk, [900, 700])).toEqual(anchor.map((value) => near(value, 3)));
  await desk.drag([900, 700], [960, 700], { button: 'middle' });
  expect(await onScreen(desk, [840, 700])).toEqual(anchor.map((value) => near(value, 3)));
  await desk.press('Control+=');
  expect((await desk.view())[0]).toBeCloseTo(1);
  await desk.press('Control+f');
  expect(await desk.view()).toEqual(fitted);

  const dark = await desk.stage.screenshot();
  await desk.button('Brightness and contrast').click();
  await desk.page.getByRole('slider', { name: 'Brightness' }).press('End');
  await desk.press('Escape');
  await expect(desk.page.locator('.layer').first()).toHaveCSS('filter', /brightness\(3\)/);
  expect((await desk.stage.screenshot()).equals(dark)).toBe(false);
  await desk.press('a', 'a', 'd', 'd');
  for (const name of ['a.jpg', 'b.jpg', 'c.jpg']) expect((await desk.stored(name)).status).toBe('predicted');
});

test('a class has a name, a colour, a key and a place, and the menus and help list the same actions', async ({
  desk,
}) => {
  const { page } = desk;
  await desk.startFromNothing();
  await desk.button('Edit').click();
  await desk.button('Add a class').click();
  await page.getByLabel('Name').last().fill('<b>叶');
  await desk.button('Move up').last().click();
  await desk.button('Apply').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await desk.press('4', 'w');
  await desk.drag([500, 400], [900, 600]);
  await desk.button('Edit').click();
  await page.getByLabel('Name').nth(2).fill('leaf');
  await desk.button('Apply').click();
  await expect(page.getByRole('complementary').locator('[aria-pressed]').filter({ hasText: /\w/ })).toHaveText([
    'point',
    'branch',
    /^leaf/,
    'pod',
  ]);
  expect(await desk.shapes('leaf')).toHaveLength(1);

  await desk.press('?');
  await expect(page.getByRole('dialog')).toContainText('Trace a stemT');
  await desk.press('Escape');
  await desk.electron.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('trace').click());
  await expect(desk.button('Trace a stem')).toHaveAttribute('aria-pressed', 'true');
});
