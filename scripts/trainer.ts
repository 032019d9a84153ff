// The trainer's three commands: set up its Python, check its code, and reproduce the shipped models.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import envPaths from 'env-paths';

const TRAINER = join(import.meta.dirname, '..', 'models', 'trainer');
const PREFIX = join(envPaths('internode', { suffix: '' }).cache, 'trainer');
const PYTHON =
  process.env.INTERNODE_PYTHON ??
  (process.platform === 'win32' ? join(PREFIX, 'python.exe') : join(PREFIX, 'bin', 'python'));

/** The shipped models' recipe. */
const DRAWN_SCENES = 10_000;
const STEPS = { 'plant-finder': 3000, soybean: 6000 };
/** Without these, glibc hands every large tensor back to the system, and must fault it in again at the next step. */
const KEEP_MEMORY = { MALLOC_MMAP_THRESHOLD_: '2000000000', MALLOC_TRIM_THRESHOLD_: '4000000000' };

function python(...args: string[]): void {
  execFileSync(PYTHON, args, { cwd: TRAINER, stdio: 'inherit', env: { ...KEEP_MEMORY, ...process.env } });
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

program
  .command('train')
  .option('--data <folder>', 'the real photos; without them, drawn plants alone')
  .option(
    '--work <folder>',
    'for the training set, the checkpoints and the exported models',
    join('.cache', 'training'),
  )
  .option('--width <channels>', 'of Re-YOLOv5: 32 is the paper’s', '16')
  .option('--share <fraction>', 'of the full recipe’s scenes and steps, for a shorter or a longer run', Number, 1)
  .action(async ({ data, work, width, share }: { data?: string; work: string; width: string; share: number }) => {
    const { writeTrainingSet } = await import('./training-set');
    const set = resolve(work, 'set');
    await writeTrainingSet(set, Math.ceil(DRAWN_SCENES * share), data);
    for (const [name, steps] of Object.entries(STEPS)) {
      const [checkpoint, model] = ['pt', 'onnx'].map((extension) => resolve(work, `${name}.${extension}`));
      python('train.py', name, set, checkpoint, '--steps', String(Math.ceil(steps * share)), '--width', width);
      python('export.py', checkpoint, model);
      console.log(`Wrote ${model}`);
    }
  });

await program.parseAsync();
