import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { metadataEntry } from '#core/model/onnx-facts';
import { drawOnMesh } from '../../bench/own-bench';
import { FINDER_MODEL, shippedModel } from '../../src/main/engine/files/installation';
import { pythonIn } from '../../src/main/engine/jobs/python-environment';
import { readFinder } from '../../src/main/engine/vision/inference/model-file';
import { copyFolder } from '../support/copy-folder';
import { countingProject, SEEDS } from '../support/counting-project';
import { homeVariables } from '../support/empty-home';
import { internode } from '../support/internode';
import { interruptible } from '../support/interruptible';
import { mockPython } from '../support/mock-python';
import { tileModel } from '../support/onnx';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();
const FALSE_SEED = [280, 30, 20, 20, 0, 0.95, 0];
const poor = tileModel('custom', ['seed'], [[...SEEDS[0], 0.9, 0], FALSE_SEED]);
const good = tileModel(
  'custom',
  ['seed'],
  SEEDS.map((seed) => [...seed, 0.9, 0]),
);
let [template, project, home] = ['', '', ''];

beforeAll(async () => void (template = await countingProject(scratch())));
beforeEach(() => {
  home = scratch();
  project = join(home, 'project');
  copyFolder(template, project);
  // No Python and no micromamba but those that a test puts there.
  for (const [name, value] of Object.entries({ ...homeVariables(home), PATH: home })) vi.stubEnv(name, value);
  for (const name of ['INTERNODE_PYTHON', 'MAMBA_EXE']) vi.stubEnv(name, undefined);
});

const giving = (model, more = {}) => mockPython(home, { results: { 'model.onnx': model }, ...more });
const seen = () => JSON.parse(readFileSync(join(home, 'seen.json'), 'utf8'));

test('a model is trained on the training part, compared on the test part, and used only once adopted', () => {
  expect(internode('predict', project).stderr).toMatch(/comes with no model/);
  const first = internode('train', project, '--python', giving(poor), '--minutes', '2');
  expect(first).toMatchObject({ status: 0, name: 'trained-1', isInUse: false, comparison: { photos: 2, old: null } });
  expect(seen().options).toEqual(['--task', 'custom', '--minutes', '2']);
  expect(seen().index).toHaveLength(7);
  expect(seen().index[0].boxes[1]).toMatchObject({ label: 'seed', cx: 200, angleDeg: expect.closeTo(30, 3) });
  expect(first.trainedOn).toHaveLength(7);
  expect(internode('predict', project).status).toBe(1);

  internode('models', project, '--adopt', 'trained-1');
  internode('predict', project);
  const report = internode('report', project, 'detection');
  expect(report).toMatchObject({ photos: 3, right: 3, missed: 3, wrong: 3, bySize: { medium: { recall: 0 } } });
  expect(report.map).toBeCloseTo((51 * 0.5) / 101, 9);
  expect(report.worst.filter(({ name }) => first.trainedOn.includes(name))).toEqual([]);
  expect(report.notes.join()).toMatch(/trained-1 .*7 photos are left out/);
  expect(internode('report', project, 'detection', '--part', 'train', '--min-score', '0.92')).toMatchObject({
    photos: 7,
    right: 0,
    wrong: 7,
  });

  // The Python is remembered, and training goes on from the adopted model.
  giving(good);
  const second = internode('train', project, '--adopt');
  expect(seen().options).toContain('--start');
  expect(second).toMatchObject({
    isInUse: true,
    training: { from: 'trained-1', steps: 10 },
    comparison: { old: { name: 'trained-1', figures: { recall: 0.5 } }, figures: { map: 1 } },
  });
  internode('predict', project);
  expect(internode('report', project, 'detection', '--iou', '0.9')).toMatchObject({ iou: 0.9, map: 1 });

  giving(tileModel('custom', ['seed'], [FALSE_SEED]));
  const third = internode('train', project, '--adopt');
  expect(third.isInUse).toBe(false);
  expect(third.stderr).toMatch(/no better than trained-2/);
});

test('Ctrl+C keeps the progress, and a second training is refused meanwhile', async () => {
  const running = interruptible('train', project, '--python', giving(good, { waitsAt: 3 }));
  await vi.waitUntil(() => existsSync(join(home, 'waiting')), 20_000);
  expect(internode('train', project, '--restart').stderr).toMatch(/being trained already/);
  expect(await running.pressCtrlC()).toEqual([130, null]);
  expect(internode('models', project).models).toEqual([]);
  expect(internode('train', project)).toMatchObject({ status: 0, name: 'trained-1' });
  expect(seen().firstStep).toBe(3);
});

test('a soybean model learns from skeletons, and carries its own plant finder', async () => {
  const [card, soybean] = [join(home, 'card'), join(home, 'soybean')];
  const [{ truth }] = await drawOnMesh(card, 7, 1);
  internode('import', soybean, card);
  const marked = (path) => Buffer.concat([readFileSync(path), metadataEntry('mark', 'new')]);
  const results = { 'model.onnx': marked(shippedModel('soybean')), 'plant-finder.onnx': marked(FINDER_MODEL) };
  const { file, stderr } = internode('train', soybean, '--python', mockPython(home, { results }));
  expect(stderr).toMatch(/The test part has no photo/);
  const [own, ...drawn] = seen().index;
  expect(own.plants[0].map((stem) => stem.length).sort()).toEqual(truth.stems.map((stem) => stem.length).sort());
  expect(own.pods).toHaveLength(truth.pods.length);
  expect(own.view.w).toBeLessThan(850);
  expect(new Set(drawn.map(({ source }) => source))).toEqual(new Set(['close', 'wide']));
  expect((await readFinder(file)).bytes.equals(results['plant-finder.onnx'])).toBe(true);
});

test.each([
  [{ probe: 'python 3 12 torch PIL' }, /lacks these modules: torch, PIL.*pip install torch pillow\n/],
  [{ probe: 'python 3 8' }, /is Python 3.8/],
  [{ probe: 'hello' }, /is not a Python/],
  [{ failsWith: 'RuntimeError: out of memory' }, /Training failed: RuntimeError: out of memory/],
])('a Python that will not do is named for it: %j', (faults, message) => {
  expect(internode('train', project, '--python', giving(good, faults))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
});

test('with no Python and no network it says so, and once there is a network it sets one up or mends it', () => {
  expect(internode('train', project)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/needs a Python with PyTorch/),
  });
  expect(internode('train', project, '--set-up').stderr).toMatch(/needs the program micromamba/);
  const micromamba = (program) =>
    writeFileSync(join(home, 'micromamba'), `#!${process.execPath}\n${program}`, { mode: 0o755 });
  micromamba(`console.error('critical libmamba Download error (6) Could not resolve hostname'); process.exit(1)`);
  expect(internode('train', project, '--set-up').stderr).toMatch(/conda-forge cannot be reached/);

  micromamba(`const { dirname, join } = require('node:path'), fs = require('node:fs');
    const python = join(process.argv[process.argv.indexOf('--prefix') + 1], ${JSON.stringify(pythonIn(''))});
    fs.mkdirSync(dirname(python), { recursive: true });
    for (const name of ['python', 'model.onnx'])
      fs.copyFileSync(join(__dirname, 'next', name), name === 'python' ? python : join(dirname(python), name));
    fs.writeFileSync(join(__dirname, 'asked.json'), JSON.stringify(process.argv));`);
  const next = (more) => mockPython(join(home, 'next'), { results: { 'model.onnx': good }, ...more });
  mkdirSync(join(home, 'next'));
  // As version 0.3.0 left it. The next set-up must replace it.
  next({ probe: 'python 3 12 onnxruntime' });
  expect(internode('train', project, '--set-up').stderr).toMatch(/lacks these modules: onnxruntime/);
  next();
  expect(internode('train', project, '--set-up')).toMatchObject({ status: 0, name: 'trained-1' });
  const asked = JSON.parse(readFileSync(join(home, 'asked.json'), 'utf8'));
  expect(asked).toContain('onnxruntime');
  expect(asked).not.toContain('pytest');
});
