import { once } from 'node:events';
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { photoPath } from '../../src/main/engine/files/project-layout';
import { listBackups } from '../../src/main/engine/store/backups/backups';
import { drop, enginePid } from '../support/app';
import { internode } from '../support/command-line';
import { copyFolder } from '../support/copy-folder';
import { test } from '../support/desk';

const choose = (desk, id) =>
  expect
    .poll(() =>
      desk.electron.evaluate(({ Menu }, wanted) => Menu.getApplicationMenu().getMenuItemById(wanted)?.enabled, id),
    )
    .toBe(true)
    .then(() =>
      desk.electron.evaluate(({ Menu }, wanted) => Menu.getApplicationMenu().getMenuItemById(wanted).click(), id),
    );

function importHeight(desk, project, height) {
  writeFileSync(join(desk.home, 'ruler.csv'), `plant,height\na,${height}\n`);
  internode('import', project, join(desk.home, 'ruler.csv'));
}

test('a deleted photo leaves the list and the reports, and undo brings it back', async ({ desk }) => {
  await desk.open('b.jpg');
  await desk.press('Control+Shift+D');
  await expect(desk.rows).toHaveCount(2);
  expect(await desk.stored('b.jpg')).toBeUndefined();
  await desk.press('Control+z');
  await desk.shows('b.jpg');
  await expect(desk.rows).toHaveCount(3);
});

test('the window follows the command line, merges with a choice, and goes back to a backup', async ({ desk }) => {
  const other = join(desk.home, 'laptop 2');
  copyFolder(desk.template, other);
  importHeight(desk, other, 64);
  await desk.open();
  importHeight(desk, desk.project, 60);
  await expect(desk.trait('Height (cm)', 'ruler')).toHaveText('60.0');

  await desk.answerDialogs(other);
  await choose(desk, 'mergeProject');
  await desk.button('Choose…').click();
  await desk.button('64').click();
  await expect(desk.page.getByRole('dialog')).toBeHidden();
  await expect(desk.trait('Height (cm)', 'ruler')).toHaveText('64.0');

  await choose(desk, 'backups');
  await desk.page.getByLabel(/before a merge/).check();
  await desk.button('Restore').click();
  await expect(desk.page.getByText('The backup is restored.')).toBeVisible();
  await desk.show('a.jpg');
  await expect(desk.trait('Height (cm)', 'ruler')).toHaveText('60.0');
});

test('a damaged project offers the backup that was made when it was closed', async ({ desk }) => {
  await desk.open();
  await desk.press('Space');
  await choose(desk, 'closeProject');
  await desk.page.getByText('Recent projects').waitFor();
  writeFileSync(join(desk.project, 'internode.sqlite'), 'x'.repeat(9000));
  await desk.electron.evaluate(({ dialog }) => (dialog.showMessageBox = async () => ({ response: 0 })));
  await drop(desk, desk.project);
  await expect(desk.page.getByText('1 of 3 reviewed')).toBeVisible();
});

test('the check names a photo that was cut short, and dropping it again repairs it', async ({ desk }) => {
  await desk.open();
  const { sha256: hash } = await desk.stored('b.jpg');
  truncateSync(photoPath(desk.project, { hash, format: 'jpeg' }), 4096);
  const dialog = desk.page.getByRole('dialog');
  await choose(desk, 'check');
  await expect(dialog.getByRole('row', { name: /b\.jpg.*cut short/ })).toBeVisible();
  await desk.press('Escape');
  await drop(desk, join(desk.card, 'b.jpg'));
  await expect(desk.page.getByText('Finished')).toBeVisible();
  await choose(desk, 'check');
  await expect(dialog).toContainText('All are whole.');
});

test('the app ends only once the engine has backed the project up', async ({ desk }) => {
  await desk.open();
  await desk.press('Space');
  await desk.stored();
  const [engine, backups] = [enginePid(desk), listBackups(desk.project).length];
  await Promise.all([once(desk.electron.process(), 'exit'), desk.electron.evaluate(({ app }) => app.quit())]);
  expect(() => process.kill(engine, 0)).toThrow();
  expect(listBackups(desk.project)).toHaveLength(backups + 1);
});
