// The trainer's three commands: set up its Python, check its code, and reproduce the shipped models.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { TASKS } from '#core/tasks/task';
import { TRAINER_FOLDER } from '../src/main/engine/files/installation';
import { BOX_STEPS, Recipe, SOYBEAN_MODELS, type RecipeOptions } from './recipe';
import { runModule, setUpTrainer, TRAINER_PYTHON } from './trainer-python';

const program = new Command('trainer').hook('preAction', setUpTrainer);

program.command('set-up').action(() => console.log(`The trainer's Python is ${TRAINER_PYTHON}`));

program.command('check').action(() => {
  for (const [tool, ...args] of ['ruff check', 'ruff format --check', 'mypy', 'pytest -q'].map((line) =>
    line.split(' '),
  ))
    runModule(tool, args, { cwd: TRAINER_FOLDER });
});

async function train({ only, ...options }: RecipeOptions & { only?: string[] }): Promise<void> {
  const [recipe, { data }] = [new Recipe(options), options];
  for (const network of SOYBEAN_MODELS) if (!only || only.includes(network)) await recipe.soybeanModel(network);
  if (!only || only.includes('teach')) recipe.teachGraphs();
  for (const task of TASKS.filter((name) => name in BOX_STEPS)) {
    const hasPhotos = data !== undefined && existsSync(join(data, task));
    if (!(only ? only.includes(task) : hasPhotos)) continue;
    if (!hasPhotos) return program.error(`Name a folder that holds ${task}/ with --data.`);
    await recipe.boxModel(task, data);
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
    new Option('--only <models...>', 'train only these').choices([
      ...SOYBEAN_MODELS,
      ...Object.keys(BOX_STEPS),
      'teach',
    ]),
  )
  .option('--start <folder>', 'models to go on from, in place of the first rounds')
  .option('--width <channels>', 'of Re-YOLOv5: 32 is the paper’s', '16')
  .option('--paper-size', 'build each network as wide as its paper has it')
  .option('--backbone <file>', 'PyTorch weights that a box detector’s backbone starts from')
  .option('--share <fraction>', 'of the full recipe’s scenes and steps, for a shorter or a longer run', Number, 1)
  .action(train);

await program.parseAsync();
