import { Command, Option } from 'commander';
import { accuracy } from './accuracy';

const program = new Command('npm run bench --').description(
  'Measures the built product. With no command, runs them all.',
);
const benchmarks: (() => Promise<object>)[] = [];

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
    .addOption(
      new Option('--data <folder>', 'the real photos').env('INTERNODE_DATA').default(process.env.INTERNODE_DATA),
    )
    .addOption(new Option('--part <part>').choices(['test', 'validation']).default('test'))
    .option('--photos <count>', 'how many drawn photos', Number, 200),
  accuracy,
);

await program
  .action(async () => {
    for (const run of benchmarks) await run();
  })
  .parseAsync();
