import { Command, Option } from 'commander';
import { dataOption, type AddBenchmark } from './benchmark';
import { DETECTOR_TASKS, detectors } from './detectors';

export function addModelBenchmarks(add: AddBenchmark): void {
  add(
    new Command('detectors')
      .addOption(dataOption())
      .addOption(new Option('--task <task>').choices(DETECTOR_TASKS))
      .option('--model <file>', 'in place of the task’s shipped model')
      .addOption(new Option('--part <part>').choices(['test', 'validation']).default('test'))
      .option('--overlays <folder>', 'save each photo with its boxes'),
    detectors,
  );
}
