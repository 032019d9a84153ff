import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { photoPath } from '../../src/main/engine/files/project-layout';
import { sha256 } from '../../src/main/engine/files/sha256';
import { writeWhole } from '../../src/main/engine/files/write-whole';
import { CLI } from '../support/command-line';
import { copyFolder } from '../support/copy-folder';
import { internode } from '../support/internode';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();
const posix = test.skipIf(process.platform === 'win32');

/** With a limit on the size of files, the system makes a real short write, as on a disk that fills. */
const withRoomFor = (kb, line) =>
  spawnSync('bash', ['-c', `ulimit -f ${kb}; "$0" "$1" ${line}`, process.execPath, CLI], { encoding: 'utf8' });

async function noisyPhotos(count) {
  const card = scratch();
  for (let index = 0; index < count; index++) {
    const side = 350 + 50 * index;
    const noise = { type: 'gaussian', mean: 128, sigma: 40 };
    await sharp({ create: { width: side, height: side, channels: 3, background: '#000', noise } })
      .png()
      .toFile(join(card, `${index}.png`));
  }
  return card;
}

posix(
  'whatever befalls stored photos, check names exactly the damaged ones, and importing or merging repairs them',
  async () => {
    const card = await noisyPhotos(3);
    const sound = join(scratch(), 'sound');
    internode('import', sound, card);
    const names = readdirSync(card);
    const copyIn = (project, name) =>
      photoPath(project, { hash: sha256(readFileSync(join(card, name))), format: 'png' });
    const harms = {
      cut: (path) => truncateSync(path, 4096),
      changed: (path) => writeFileSync(path, readFileSync(path).fill(7, 1000, 1008)),
      removed: (path) => rmSync(path),
    };
    const action = fc.oneof(
      fc.record({ harm: fc.constantFrom(...Object.keys(harms)), name: fc.constantFrom(...names) }),
      fc.record({ mend: fc.constantFrom('import', 'merge'), kb: fc.constantFrom(420, 520, 'unlimited') }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(action, { minLength: 5, maxLength: 5 }), async (actions) => {
        const project = join(scratch(), 'project');
        copyFolder(sound, project);
        const damaged = () =>
          names.filter(
            (name) =>
              !existsSync(copyIn(project, name)) ||
              !readFileSync(copyIn(project, name)).equals(readFileSync(join(card, name))),
          );
        for (const { harm, name, mend, kb } of actions) {
          const before = damaged();
          if (harm && existsSync(copyIn(project, name))) harms[harm](copyIn(project, name));
          if (!mend) continue;
          const { status } = withRoomFor(kb, `${mend} '${project}' '${mend === 'import' ? card : sound}'`);
          expect(before).toEqual(expect.arrayContaining(damaged()));
          if (kb === 'unlimited') expect(status).toBe(0);
          if (status === 0) expect(damaged()).toEqual([]);
        }
        const { status, errors, photos } = internode('check', project);
        expect([status, photos, errors.map(({ file }) => file)]).toEqual([Number(damaged().length > 0), 3, damaged()]);
      }),
      { numRuns: 4 },
    );
  },
);

test('a stored photo that was cut short is not measured, and importing it again says that it is repaired', async () => {
  const [card, project] = [await noisyPhotos(1), join(scratch(), 'project')];
  internode('import', project, card);
  truncateSync(photoPath(project, { hash: sha256(readFileSync(join(card, '0.png'))), format: 'png' }), 4096);
  expect(internode('predict', project)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('0.png: The project’s copy'),
  });
  expect(internode('import', project, card, '--predict')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('now repaired'),
  });
  expect(internode('report', project, 'photos').photos).toMatchObject([{ status: 'predicted' }]);
});

test('check finds a damaged page of the database, and a damaged backup', async () => {
  const project = join(scratch(), 'project');
  internode('import', project, await noisyPhotos(1));
  const backup = join('backups', readdirSync(join(project, 'backups'))[0]);
  for (const file of [backup, 'internode.sqlite']) {
    const bytes = readFileSync(join(project, file));
    writeFileSync(join(project, file), bytes.fill(255, bytes.length - 4096));
  }
  expect(internode('check', project)).toMatchObject({
    status: 1,
    errors: [{ code: 'projectDamaged' }, { file: backup, code: 'backupDamaged' }],
  });
});

posix('a report that does not fit is an error, and leaves the old one; so is one that is printed', async () => {
  const [card, folder] = [await noisyPhotos(6), scratch()];
  const out = join(folder, 'results.json');
  writeFileSync(out, '{"photos":[]}');
  for (const ending of [
    `--out '${out}'`,
    `--overlays '${folder}' --out '${out}'`,
    `> '${join(scratch(), 'printed.json')}'`,
  ])
    expect(withRoomFor(1, `measure '${card}' ${ending}`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('The disk is full'),
    });
  expect([readdirSync(folder), readFileSync(out, 'utf8')]).toEqual([['results.json'], '{"photos":[]}']);
});

posix('a file keeps its mode and its links, and a link to itself is named as one', async () => {
  const folder = scratch();
  const [file, link, loop] = ['file', 'link', 'loop.jpg'].map((name) => join(folder, name));
  writeFileSync(file, 'old');
  chmodSync(file, 0o600);
  symlinkSync(file, link);
  await writeWhole(link, 'new');
  expect([readFileSync(file, 'utf8'), lstatSync(file).mode & 0o777, lstatSync(link).isSymbolicLink()]).toEqual([
    'new',
    0o600,
    true,
  ]);
  symlinkSync(loop, loop);
  expect(internode('measure', loop).errors).toMatchObject([{ code: 'linkLoop' }]);
});
