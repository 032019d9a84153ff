// Drives what `npm run package` made, from outside the checkout and with no Node or micromamba on the PATH.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import type { Report } from '#core/reports/photo-report';
import { drawBenchPhoto } from '../src/main/engine/synthetic/bench-photo';
import { drop, launch } from '../test/support/app';
import { inScratch } from '../test/support/command-line';
import { runCommand } from '../test/support/run-command';
import { setUpAndTrain } from './set-up';

const DIST = join(import.meta.dirname, '..', 'dist');
const BUNDLED = ['node', 'node.exe', 'micromamba', 'micromamba.exe'];
const TRAINING_MINUTES = 0.2;
const LAYOUTS: Partial<Record<string, { app: string; resources: string; command: string }>> = {
  linux: { app: 'internode-app', resources: 'resources', command: 'internode' },
  win32: { app: 'Internode.exe', resources: 'resources', command: 'internode.cmd' },
  darwin: {
    app: 'Internode.app/Contents/MacOS/Internode',
    resources: 'Internode.app/Contents/Resources',
    command: 'internode',
  },
};

/** The usual tools, but no folder that holds a Node or a micromamba. On Linux they share one, so the two that the command needs are linked. */
function barePath(scratch: string): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const tools = join(scratch, 'tools');
  mkdirSync(tools);
  for (const tool of ['dirname', 'readlink']) {
    const folder = folders.find((each) => existsSync(join(each, tool)));
    if (folder) symlinkSync(join(folder, tool), join(tools, tool));
  }
  return [tools, ...folders.filter((folder) => !BUNDLED.some((name) => existsSync(join(folder, name))))].join(
    delimiter,
  );
}

export function packaged({ setUp = false }): Promise<object> {
  const layout = LAYOUTS[process.platform];
  const built = existsSync(DIST) && readdirSync(DIST).find((name) => /-unpacked$|^mac/.test(name));
  assert.ok(layout && built, 'Run npm run package first.');
  return inScratch(async (scratch) => {
    const [installed, card, home] = ['安装 here', 'card', 'home'].map((name) => join(scratch, name));
    await cp(join(DIST, built), installed, { recursive: true, verbatimSymlinks: true });
    mkdirSync(card);
    writeFileSync(join(card, 'P1.jpg'), (await drawBenchPhoto(900_001)).jpeg);
    const env = { PATH: barePath(scratch), INTERNODE_NODE: '', MAMBA_EXE: '' };
    const runtimes = join(installed, layout.resources, 'app', 'node_modules', 'onnxruntime-node', 'bin');
    const binaries = readdirSync(runtimes, { recursive: true, encoding: 'utf8' }).filter((name) =>
      name.endsWith('.node'),
    );
    assert.equal(binaries.length, 1, `Binaries of other platforms: ${binaries.join()}`);

    const app = await launch(home, 1366, 768, { executable: join(installed, layout.app), env });
    await drop(app, card);
    await app.page.getByLabel('Disc diameter (cm)').fill('5');
    await app.page.keyboard.press('Enter');
    await app.page.getByRole('option', { name: /P1\.jpg.* cm/ }).waitFor({ timeout: 60_000 });
    await app.page.getByRole('button', { name: 'Accept and move on' }).click();
    await app.page.getByText('1 of 1 reviewed').waitFor();
    await app.electron.close();

    const command = join(installed, layout.resources, 'bin', layout.command);
    const heightBy = (...args: string[]): unknown =>
      (JSON.parse(runCommand([command, ...args], env)) as Report).photos[0].plants[0].traits.heightCm;
    const figures = {
      reviewedHeightCm: heightBy(
        'report',
        join(home, 'Documents', 'Internode', 'card'),
        'photos',
        '--source',
        'reviewed',
      ),
      measuredHeightCm: heightBy('measure', card, '--disc-cm', '5'),
    };
    assert.ok(typeof figures.measuredHeightCm === 'number' && figures.measuredHeightCm === figures.reviewedHeightCm);
    console.log('The package’s window and its command agree on a drawn plant');
    console.table(figures);
    if (setUp) await setUpAndTrain([command], TRAINING_MINUTES, env);
    return figures;
  });
}
