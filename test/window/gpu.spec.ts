// Needs no window, but Electron's software Vulkan adapter, which stands in for a GPU.
import { spawnSync } from 'node:child_process';
import { linkSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { CLI } from '../support/command-line';
import { near, test } from '../support/desk';

test.skip(process.platform !== 'linux' || process.arch !== 'x64', 'The adapter is named as Linux names it.');

test('WebGPU gives the CPU’s detections, and `auto` remembers that this adapter is too slow', ({ prepared }) => {
  test.setTimeout(240_000);
  const electron = dirname(process.env.INTERNODE_ELECTRON);
  const env = {
    ...process.env,
    VK_ICD_FILENAMES: join(electron, 'vk_swiftshader_icd.json'),
    LD_LIBRARY_PATH: electron,
    XDG_CACHE_HOME: join(prepared.folder, 'cache'),
  };
  const measure = (device) =>
    spawnSync(process.execPath, [CLI, 'measure', join(prepared.card, 'b.jpg'), '--device', device], {
      env,
      encoding: 'utf8',
    });
  const [gpu, cpu] = [measure('gpu'), measure('cpu')];
  expect(gpu.stderr).toContain('Running on the GPU');
  const [onGpu, onCpu] = [gpu, cpu].map(({ stdout }) => JSON.parse(stdout).photos[0].detections);
  expect(onCpu.length).toBeGreaterThan(10);
  expect(onGpu).toMatchObject(onCpu.map(({ label, cx, cy }) => ({ label, cx: near(cx, 0.5), cy: near(cy, 0.5) })));

  const many = join(prepared.folder, 'fifty');
  mkdirSync(many);
  for (let index = 0; index < 50; index++) linkSync(join(prepared.card, 'b.jpg'), join(many, `${index}.jpg`));
  const memory = join(env.XDG_CACHE_HOME, 'internode', 'devices');
  const remembered = () => readdirSync(memory).map((name) => readFileSync(join(memory, name), 'utf8'));
  const before = remembered();
  expect(spawnSync(process.execPath, [CLI, 'measure', many], { env, encoding: 'utf8' }).stderr).toContain(
    'Running on the CPU',
  );
  expect([before.length, remembered()]).toEqual([1, before]);
});
