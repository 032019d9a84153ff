import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { drawBenchPhoto } from '../../src/main/engine/synthetic/bench-photo';
import { CLI } from '../support/command-line';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();

test('the main job leaves nothing in an empty home folder', async () => {
  const [home, card, project] = [scratch(), scratch(), join(scratch(), 'project')];
  for (const seed of [1, 2]) writeFileSync(join(card, `${seed}.jpg`), (await drawBenchPhoto(seed)).jpeg);
  // Nothing else is passed on: onnxruntime keeps quiet by itself where it sees that a test is running.
  const env = { HOME: home, USERPROFILE: home, LOCALAPPDATA: home, TMPDIR: home, SystemRoot: process.env.SystemRoot };
  for (const args of [
    ['measure', join(card, '1.jpg')],
    ['measure', card],
    ['import', project, card, '--predict'],
    ['report', project, 'photos'],
  ])
    execFileSync(process.execPath, [CLI, ...args], { env, stdio: 'pipe' });
  expect(readdirSync(home, { recursive: true })).toEqual([]);
});
