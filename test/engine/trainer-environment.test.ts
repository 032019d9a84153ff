import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TRAINER_FOLDER } from '../../src/main/engine/files/installation';
import { packagesOf, trainerEnvironment } from '../../src/main/engine/jobs/python-environment';

test('the manual names the packages that the trainer lists', () => {
  const manual = readFileSync(join(TRAINER_FOLDER, '..', 'docs', 'training.md'), 'utf8');
  const [sentence] = /Only training needs Python.*?`\./s.exec(manual);
  expect(sentence.match(/(?<=`)\w+(?=`)/g).sort()).toEqual(
    packagesOf(trainerEnvironment().dependencies)
      .map(({ pipName }) => pipName)
      .sort(),
  );
});
