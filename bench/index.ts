import { Command, Option } from 'commander';
import { runWithWindow } from '../scripts/set-up';
import { accuracy } from './accuracy';
import { canvas } from './canvas';
import { speed } from './speed';
import { trials } from './trials';

const program = new Command('npm run bench --').description(
  'Measures the built product. With no command, runs them all.',
);
const benchmarks: (() => Promise<object>)[] = [];

const data = (): Option =>
  new Option('--data <folder>', 'the real photos and trials').default(process.env.INTERNODE_DATA);

function benchmark<Options>(command: Command, run: (options: Options) => Promise<object>): void {
  benchmarks.push(() => run(command.opts() as Options));
  command
    .option('--json', 'end with the figures as one line of JSON')
    .action(async (options: Options & { json?: boolean }) => {
      const figures = await run(options);
      if (options.json) console.log(JSON.stringify(figures));
    });
}

benchmark(
  program
    .command('accuracy')
    .addOption(data())
    .addOption(new Option('--part <part>').choices(['test', 'validation']).default('test'))
    .option('--photos <count>', 'how many drawn photos', Number, 200),
  accuracy,
);

benchmark(program.command('speed').option('--photos <count>', 'how many photos', Number, 1000), speed);
benchmark(program.command('canvas'), canvas);
benchmark(program.command('trials').addOption(data()), trials);

// Only the canvas benchmark needs Electron and a display: for it, this program starts again with both.
if (!process.env.INTERNODE_ELECTRON && [undefined, 'canvas'].includes(process.argv.at(2))) {
  process.exit(runWithWindow(() => [process.execPath, ...process.execArgv, ...process.argv.slice(1)]));
}

await program
  .action(async () => {
    for (const run of benchmarks) await run();
  })
  .parseAsync();
