import { expect, test } from 'vitest';
import { killAtRandom } from '../../bench/crashes';

// Each kill is followed by checks that throw. `npm run bench -- crashes` does 200, of the app too.
test('killed at random, a project stays sound, keeps every acknowledged edit, and its jobs resume', async () => {
  const { engine, acknowledgedEdits } = await killAtRandom(5, ['engine', 'import', 'engine', 'export', 'predict']);
  expect(engine).toBeGreaterThanOrEqual(2);
  expect(acknowledgedEdits).toBeGreaterThan(0);
});
