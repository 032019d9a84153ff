import { Command, Option } from 'commander';
import { FORMAT_NAMES } from '#core/formats/label-file';
import { dataOption, type AddBenchmark } from './benchmark';
import { labelFiles } from './label-files';
import { labelLimits } from './label-limits';
import { labelSpeed } from './label-speed';
import { nearDuplicates } from './near-duplicates';
import { ultralyticsExports } from './ultralytics-exports';

export function addDatasetBenchmarks(add: AddBenchmark): void {
  add(
    new Command('label-files').addOption(dataOption()).option('--overlays <folder>', 'draw the imported labels there'),
    labelFiles,
  );
  add(
    new Command('label-speed')
      .option('--photos <count>', 'how many photos, with 50 boxes each', Number, 5000)
      .addOption(new Option('--formats <formats...>').choices(FORMAT_NAMES).default(FORMAT_NAMES))
      .option('--soybean', 'import plants into a soybean project'),
    labelSpeed,
  );
  add(new Command('label-limits'), labelLimits);
  add(new Command('near-duplicates').addOption(dataOption()), nearDuplicates);
  add(
    new Command('ultralytics-exports')
      .addOption(dataOption())
      .addOption(
        new Option('--python <program>', 'a Python with Ultralytics').default(process.env.INTERNODE_PEER_PYTHON),
      ),
    ultralyticsExports,
  );
}
