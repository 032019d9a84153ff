import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { drawBenchPhoto } from '../../src/main/engine/synthetic/bench-photo';
import { CLI } from '../support/command-line';
import { internode } from '../support/internode';
import { storedProject } from '../support/projects';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();

test('shards cover every photo once, and their results enter a project as predictions', async () => {
  const [card, results, project] = [scratch(), scratch(), scratch()];
  for (const seed of [1, 2, 3])
    await sharp((await drawBenchPhoto(900_000 + seed)).jpeg)
      .resize(1400)
      .toFile(join(card, `${seed}.jpg`));
  const shards = [0, 1].map((index) => {
    const out = join(results, `${index}.json`);
    expect(internode('measure', card, '--shard', `${index}/2`, '--disc-cm', '5', '--out', out).status).toBe(0);
    return JSON.parse(readFileSync(out, 'utf8')).photos;
  });
  expect(shards.map((photos) => photos.map(({ file }) => file))).toEqual([['2.jpg'], ['1.jpg', '3.jpg']]);
  expect(internode('measure', card, '--shard', '3/2').stderr).toContain('Expected i/n');

  expect(internode('import', project, join(card, '1.jpg'), results, '--disc-cm', '5')).toEqual({
    status: 1,
    stderr: expect.stringContaining('lacks 1 of the photos that were measured, such as 3.jpg'),
  });
  expect(internode('import', project, card, results).status).toBe(0);
  const findings = ({ pxPerCm, flags, detections, plants }) => [
    pxPerCm,
    flags,
    detections,
    plants.map(({ traits }) => traits),
  ];
  expect(internode('report', project, 'photos').photos.map(findings)).toEqual(
    [shards[1][0], shards[0][0], shards[1][1]].map(findings),
  );
  expect(internode('predict', project).stderr).toContain('Measured 0 photos');
});

test('a report replaces an earlier report, and never a person’s file', () => {
  const [project, out] = [storedProject(2, scratch()), scratch()];
  for (const name of ['r.csv', 'r.xlsx', 'r.json', 'r.html'])
    for (const kind of ['photos', 'accuracy'])
      expect(internode('report', project, kind, '--out', join(out, name)).stderr).toBe('');
  writeFileSync(join(out, 'ruler.csv'), 'plant,height\n1,70\n');
  expect(internode('report', project, 'photos', '--out', join(out, 'ruler.csv'))).toEqual({
    status: 1,
    stderr: expect.stringContaining('is left alone'),
  });
  expect(readFileSync(join(out, 'ruler.csv'), 'utf8')).toBe('plant,height\n1,70\n');
});

test('a page for people follows the system’s language, and what scripts read does not', () => {
  const [project, out] = [storedProject(2, scratch()), scratch()];
  const written = (name, ...options) => {
    const env = { ...process.env, LC_ALL: 'zh_CN.UTF-8' };
    spawnSync(process.execPath, [CLI, 'report', project, 'accuracy', '--out', join(out, name), ...options], { env });
    return readFileSync(join(out, name), 'utf8');
  };
  expect(written('a.csv')).toContain('Height (cm)');
  expect(written('b.csv', '--language', 'zh-CN')).toContain('株高 (cm)');
  if (process.platform === 'linux') expect(written('c.html')).toMatch(/lang="zh-CN"[^]*平均绝对误差/);
});

// Root may write anywhere, so it gives up that right once the program is loaded. Windows ignores a folder's mode.
test.skipIf(process.platform === 'win32')('a project in a read-only folder says so, and is left as it is', () => {
  const project = storedProject(2, scratch());
  for (const path of [join(project, '..'), project]) chmodSync(path, 0o555);
  const script = `import Sqlite from 'better-sqlite3';
    import { explain } from './src/core/translate'; import { problemOf } from './src/core/problem';
    import { Project } from './src/main/engine/store/project';
    new Sqlite(':memory:');
    if (process.getuid() === 0) process.setuid(65534);
    try { Project.open(${JSON.stringify(project)}); } catch (error) { console.log(explain(problemOf(error))); }`;
  const { stdout } = spawnSync(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script], {
    encoding: 'utf8',
  });
  for (const path of [join(project, '..'), project]) chmodSync(path, 0o755);
  expect(stdout).toContain('cannot be written to');
  expect(readdirSync(project)).toEqual(['internode.sqlite', 'photos']);
});
