// The trainer's three commands: set up its Python, check its code, and reproduce the shipped models.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import envPaths from 'env-paths';
import { TRAINER_ENV } from '../src/main/engine/use-cases/training/train';

const TRAINER = join(import.meta.dirname, '..', 'models', 'trainer');
const PREFIX = join(envPaths('internode', { suffix: '' }).cache, 'trainer');
const PYTHON =
  process.env.INTERNODE_PYTHON ??
  (process.platform === 'win32' ? join(PREFIX, 'python.exe') : join(PREFIX, 'bin', 'python'));

/** The shipped models' recipe. */
const SOYBEAN_STEPS = { 'plant-finder': 3000, soybean: 4200 };
/**
 * Two steps of the soybean detector. The late weights know the few real plants by heart, so they are averaged with the early
 * ones. From the other step on, it also learns from photos that it has labelled itself.
 */
const [EARLY_WEIGHTS_AT, SELF_LABELS_FROM] = [900, 2800];
/** These go on from a first round's checkpoint, with their batch norms fixed. So many steps come first. */
const FIRST_ROUNDS: Partial<Record<string, number>> = { soybean: 6000, field: 3200 };
/** The step at which the validation photos join the others, the last step, and that of a further round of tuning. */
const BOX_STEPS: Record<string, [heldOut: number, steps: number, tuned?: number]> = {
  tassel: [1200, 1600],
  tray: [1900, 2400, 4000],
  field: [1500, 1900],
  strawberry: [5200, 6400, 8000],
};

function python(...args: string[]): void {
  execFileSync(PYTHON, args, { cwd: TRAINER, stdio: 'inherit', env: { ...TRAINER_ENV, ...process.env } });
}

function setUp(): void {
  if (process.env.INTERNODE_PYTHON || existsSync(PYTHON)) return;
  execFileSync('micromamba', ['create', '-qy', '-p', PREFIX, '-f', join(TRAINER, 'environment.yml')], {
    stdio: 'inherit',
  });
}

const program = new Command('trainer').hook('preAction', setUp);

program.command('set-up').action(() => console.log(`The trainer's Python is ${PYTHON}`));

program.command('check').action(() => {
  for (const tool of ['ruff check', 'ruff format --check', 'mypy', 'pytest -q']) python('-m', ...tool.split(' '));
});

interface TrainOptions {
  data?: string;
  work: string;
  only?: string[];
  width: string;
  paperSize?: boolean;
  backbone?: string;
  share: number;
}

async function train({ data, work, only, width, paperSize, backbone, share }: TrainOptions): Promise<void> {
  const { selfLabel } = await import('./self-label');
  const { writeBoxSet } = await import('./box-set');
  const { DRAWN_SCENES, writeTrainingSet } = await import('./training-set');
  const shared = (count: number): number => Math.ceil(count * share);
  const learn = (name: string, set: string, steps: number, more: string[], exporting: string[] = []): void => {
    const [first, checkpoint, model] = ['first.pt', 'pt', 'onnx'].map((extension) =>
      resolve(work, `${name}.${extension}`),
    );
    const shape = [
      ...(paperSize ? ['--paper-size'] : name in SOYBEAN_STEPS ? ['--width', width] : []),
      ...(backbone && name in BOX_STEPS ? ['--backbone', resolve(backbone)] : []),
    ];
    const firstSteps = FIRST_ROUNDS[name];
    if (firstSteps) python('train.py', name, set, first, `--steps=${shared(firstSteps)}`, ...shape);
    python(
      'train.py',
      name,
      set,
      checkpoint,
      `--steps=${shared(steps)}`,
      ...more,
      ...(firstSteps ? ['--after', first] : shape),
    );
    python('export.py', checkpoint, model, ...exporting);
    console.log(`Wrote ${model}`);
  };

  for (const [name, steps] of Object.entries(SOYBEAN_STEPS)) {
    if (only && !only.includes(name)) continue;
    await writeTrainingSet(resolve(work, 'set'), shared(DRAWN_SCENES), data);
    const [set, model, early] = ['set', `${name}.onnx`, 'soybean.early.onnx'].map((file) => resolve(work, file));
    if (name === 'soybean') {
      if (!existsSync(early)) {
        learn(name, set, steps, [`--until=${shared(EARLY_WEIGHTS_AT)}`]);
        copyFileSync(model, early);
      }
      learn(name, set, steps, [`--until=${shared(SELF_LABELS_FROM)}`]);
      await selfLabel(set, model);
    }
    learn(name, set, steps, [], name === 'soybean' ? ['--mean-with', early] : []);
  }
  for (const [task, [heldOut, steps, tuned]] of Object.entries(BOX_STEPS)) {
    const hasPhotos = data !== undefined && existsSync(join(data, task));
    if (!(only ? only.includes(task) : hasPhotos)) continue;
    if (!hasPhotos) return program.error(`Name a folder that holds ${task}/ with --data.`);
    const set = resolve(work, task);
    writeBoxSet(set, resolve(data), task, ['train']);
    learn(task, set, steps, [`--until=${shared(heldOut)}`]);
    writeBoxSet(set, resolve(data), task, ['train', 'validation']);
    learn(task, set, steps, []);
    if (tuned) learn(task, set, tuned, ['--tuning']);
  }
}

program
  .command('train')
  .option('--data <folder>', 'the real photos; without them, the soybean models from drawn plants alone')
  .option(
    '--work <folder>',
    'for the training sets, the checkpoints and the exported models',
    join('.cache', 'training'),
  )
  .addOption(
    new Option('--only <models...>', 'train only these').choices(Object.keys({ ...SOYBEAN_STEPS, ...BOX_STEPS })),
  )
  .option('--width <channels>', 'of Re-YOLOv5: 32 is the paper’s', '16')
  .option('--paper-size', 'build each network as wide as its paper has it')
  .option('--backbone <file>', 'PyTorch weights that a box detector’s backbone starts from')
  .option('--share <fraction>', 'of the full recipe’s scenes and steps, for a shorter or a longer run', Number, 1)
  .action(train);

await program.parseAsync();
