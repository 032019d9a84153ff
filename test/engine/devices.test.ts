import { expect, test } from 'vitest';
import { gpuPaysOff } from '#core/devices';
import { agree } from '../../src/main/engine/vision/inference/try-gpu';

const rows = (shift, score = 0.5) =>
  Float32Array.from(Array.from({ length: 30 }, (_, row) => [20 * row + shift, 5, 9, 9, 0, score, 0]).flat());

test('a GPU must give the CPU’s boxes within half a pixel, and its scores', () => {
  expect([rows(0.3), rows(0.7), rows(0, 0.4), rows(NaN)].map((output) => agree(rows(0), output, 7))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test('a GPU is taken only if it would finish sooner, its start included', () => {
  const card = { device: 'webgpu', startMs: 1000, runMs: 4, cpuRunMs: 24 };
  expect(gpuPaysOff(card, 1000, 2)).toBe(true);
  expect(gpuPaysOff(card, 100, 2)).toBe(false);
  expect(gpuPaysOff(card, 1000, 16)).toBe(false);
  expect(gpuPaysOff({ ...card, runMs: 7000 }, 1e6, 1)).toBe(false);
});
