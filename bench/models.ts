import { Command, Option } from 'commander';
import { ablation } from './ablation';
import { dataOption, type AddBenchmark } from './benchmark';
import { detectorPeer } from './detector-peer';
import { DETECTOR_TASKS, detectors } from './detectors';
import { largeFrames } from './large-frames';
import { modelPeers } from './model-peers';
import { ownBench } from './own-bench';
import { soybeanPeer } from './soybean-peer';
import { teachFigures } from './teach';

const part = (): Option => new Option('--part <part>').choices(['test', 'validation']).default('test');
const model = (): Option => new Option('--model <file>', 'in place of the task’s shipped model');

export function addModelBenchmarks(add: AddBenchmark): void {
  add(
    new Command('detectors')
      .addOption(dataOption())
      .addOption(new Option('--task <task>').choices(DETECTOR_TASKS))
      .addOption(model())
      .addOption(part())
      .option('--overlays <folder>', 'save each photo with its boxes'),
    detectors,
  );
  add(
    new Command('detector-peer')
      .addOption(dataOption())
      .addOption(new Option('--task <task>').choices(DETECTOR_TASKS))
      .option('--python <program>', 'with Ultralytics')
      .option('--minutes <minutes>', 'of training, in place of our model’s', Number),
    detectorPeer,
  );
  add(
    new Command('soybean-peer')
      .addOption(dataOption())
      .option('--python <program>', 'with Ultralytics and onnxruntime')
      .option('--minutes <minutes>', 'of its training', Number, 20)
      .option('--photos <count>', 'how many our job is timed on', Number, 400),
    soybeanPeer,
  );
  add(
    new Command('ablation')
      .addOption(dataOption())
      .option('--python <program>', 'with PyTorch')
      .option('--steps <count>', 'of training for each', Number, 400),
    ablation,
  );
  add(
    new Command('teach')
      .addOption(dataOption())
      .addOption(part())
      .option('--python <program>', 'with Ultralytics, for YOLO11n beside it'),
    teachFigures,
  );
  add(new Command('large-frames').addOption(dataOption()).addOption(model()), largeFrames);
  add(
    new Command('model-peers').option('--python <program>', 'with Ultralytics, onnxruntime and pycocotools'),
    modelPeers,
  );
  add(
    new Command('own-bench')
      .option('--python <program>', 'with PyTorch')
      .option('--minutes <minutes>', 'of training', Number, 3)
      .addOption(part()),
    ownBench,
  );
}
