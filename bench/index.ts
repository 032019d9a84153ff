import { Command, Option } from 'commander';
import { runWithWindow } from '../scripts/set-up';
import { CLI } from '../test/support/command-line';
import { accuracy } from './accuracy';
import { dataOption } from './benchmark';
import { canvas } from './canvas';
import { crashes } from './crashes';
import { addDatasetBenchmarks } from './dataset';
import { writeFigures } from './figures-page';
import { fullDisk } from './full-disk';
import { gestures } from './gestures';
import { longBatch } from './long-batch';
import { addModelBenchmarks } from './models';
import { packaged } from './package';
import { screens } from './screens';
import { setUpAndTrain } from './set-up';
import { speed } from './speed';
import { addTrustBenchmarks } from './spoilt/index';
import { trials } from './trials';

const program = new Command('npm run bench --').description(
  'Measures the built product. With no command, runs them all.',
);
const benchmarks: (() => Promise<object>)[] = [];

function benchmark<Options>(command: Command, run: (options: Options) => Promise<object>): void {
  program.addCommand(command);
  benchmarks.push(() => run(command.opts() as Options));
  command
    .option('--json', 'end with the figures as one line of JSON')
    .option('--docs', 'write those figures into docs/benchmarks.md')
    .action(async (options: Options & { json?: boolean; docs?: boolean }) => {
      const figures = await run(options);
      if (options.docs) await writeFigures(command.name(), figures);
      if (options.json) console.log(JSON.stringify(figures));
    });
}

benchmark(
  new Command('accuracy')
    .addOption(dataOption())
    .addOption(new Option('--part <part>').choices(['test', 'validation']).default('test'))
    .option('--photos <count>', 'how many drawn photos', Number, 500),
  accuracy,
);

benchmark(new Command('speed').option('--photos <count>', 'how many photos', Number, 400), speed);
benchmark(new Command('canvas'), canvas);
benchmark(new Command('long-batch').option('--photos <count>', 'how many', Number, 10_000), longBatch);
benchmark(new Command('screens'), screens);
benchmark(
  new Command('gestures')
    .addOption(dataOption())
    .option('--model <file>', 'in place of the shipped one')
    .option('--screenshots <folder>', 'save each plant as it is predicted'),
  gestures,
);
benchmark(new Command('crashes').option('--kills <count>', 'how many', Number, 200), crashes);
benchmark(new Command('trials').addOption(dataOption()), trials);
addDatasetBenchmarks(benchmark);
addModelBenchmarks(benchmark);
addTrustBenchmarks(benchmark);
// It needs root, so it runs only when it is named.
program.command('full-disk').action(async () => console.log(JSON.stringify(await fullDisk())));
// It downloads a Python, so it runs only when it is named.
program
  .command('set-up')
  .option('--minutes <minutes>', 'of training', Number, 1)
  .action(({ minutes }: { minutes: number }) => setUpAndTrain([process.execPath, CLI], minutes));
// It needs `npm run package` first, so it runs only when it is named.
program
  .command('package')
  .option('--set-up', 'also set up a Python with the package’s micromamba, and train')
  .action(async (options: { setUp?: boolean }) => void (await packaged(options)));
// It needs Wine, and electron-builder is slow to load.
program.command('wine').action(async () => (await import('./wine')).wine());

// Some benchmarks need Electron and a display: for those, this program starts again with both.
if (
  !process.env.INTERNODE_ELECTRON &&
  [undefined, 'canvas', 'long-batch', 'screens', 'gestures', 'crashes', 'package'].includes(process.argv.at(2))
) {
  process.exit(runWithWindow(() => [process.execPath, ...process.execArgv, ...process.argv.slice(1)]));
}

await program
  .action(async () => {
    for (const run of benchmarks) await run();
  })
  .parseAsync();
