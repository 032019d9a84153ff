import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The package finds its own root by name, the same from the sources as from the build. */
export const ROOT = dirname(createRequire(import.meta.url).resolve('internode/package.json'));

/** Every task but `custom` has one. */
export const shippedModel = (task: string): string => join(ROOT, 'models', `${task}.onnx`);
export const shippedCard = (task: string): string => join(ROOT, 'models', `${task}.md`);
export const TRAINER_FOLDER = join(ROOT, 'trainer');
export const FINDER_MODEL = join(ROOT, 'models', 'plant-finder.onnx');
export const TEACH_GRAPHS = { detector: shippedModel('teach'), gradients: shippedModel('teach-gradients') };
/** Only a package has it. */
export const BUNDLED_MICROMAMBA = join(ROOT, 'micromamba', `micromamba${process.platform === 'win32' ? '.exe' : ''}`);

/** A program of the build that runs in a thread or process of its own. */
export const builtProgram = (name: 'worker' | 'engine' | 'gpu-trial' | 'database-thread'): string =>
  join(ROOT, 'out', 'main', `${name}.js`);
