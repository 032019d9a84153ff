// A new user's first training, with nothing mocked: the app sets up its Python, trains, and measures with the result.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Report } from '#core/reports/photo-report';
import { TRAINER_FOLDER } from '../src/main/engine/files/installation';
import { mambaVariables } from '../src/main/engine/jobs/python-environment';
import { inScratch } from '../test/support/command-line';
import { homeVariables } from '../test/support/empty-home';
import { runCommand } from '../test/support/run-command';
import { drawOnMesh } from './own-bench';

const [FIRST_SEED, PHOTOS] = [300_000, 4];

/** The files in a home that are in no folder named `internode`. */
const strayFiles = (home: string): string[] =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(home, join(entry.parentPath, entry.name)))
    .filter((path) => !path.split(sep).includes('internode'));

export function setUpAndTrain(
  command: string[],
  minutes: number,
  variables: Record<string, string> = {},
): Promise<void> {
  return inScratch(async (scratch) => {
    const [home, card, project] = ['试验 home', 'card', 'project'].map((name) => join(scratch, name));
    mkdirSync(home);
    // Only the downloads are shared with this machine's other environments.
    const env = { ...homeVariables(home), CONDA_PKGS_DIRS: mambaVariables().CONDA_PKGS_DIRS, INTERNODE_PYTHON: '' };
    const internode = (...args: string[]): string => runCommand([...command, ...args], { ...env, ...variables });
    const [{ file: photo }] = await drawOnMesh(card, FIRST_SEED, PHOTOS);
    const trainerFiles = readdirSync(TRAINER_FOLDER);

    internode('import', project, card);
    const { file, training } = JSON.parse(internode('train', project, '--set-up', '--minutes', String(minutes))) as {
      file: string;
      training: { steps: number };
    };
    const measured = (...options: string[]): Report['photos'][number] =>
      (JSON.parse(internode('measure', photo, '--disc-cm', '5', ...options)) as Report).photos[0];
    const [shipped, trained] = [measured(), measured('--model', file)];
    const heightCm = trained.plants.at(0)?.traits.heightCm;

    assert.ok(training.steps > 0, 'It took no step.');
    assert.ok(typeof heightCm === 'number' && heightCm > 0, 'The trained model measures no plant.');
    assert.notDeepEqual(trained.detections, shipped.detections, 'Training changed nothing.');
    assert.deepEqual(strayFiles(home), [], 'Files were left in the home folder.');
    assert.deepEqual(readdirSync(TRAINER_FOLDER), trainerFiles, 'Files were left in the trainer’s folder.');
    console.log(
      `Set up a Python and trained for ${training.steps} steps. The model measures a plant at ${heightCm} cm.`,
    );
  });
}
