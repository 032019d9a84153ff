import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, inScratch, internode } from '../test/support/command-line';
import { DETECTOR_TASKS, detectors, type DetectorOptions, type DetectorTask } from './detectors';
import { askPeer } from './model-peers';

/** The side that it sees a photo at, and its core-minutes: those of our models from scratch. */
const TERMS = {
  tassel: { side: 416, minutes: 6.3 },
  tray: { side: 960, minutes: 11.7 },
  field: { side: 512, minutes: 30 },
  strawberry: { side: 224, minutes: 51 },
};

async function trainedPeer(task: DetectorTask, data: string, python: string, minutes: number): Promise<string> {
  const model = join(CACHE, 'peers', `${task}-${minutes}.onnx`);
  if (!existsSync(model))
    await inScratch((folder) => {
      const [project, dataset] = [join(folder, 'project'), join(folder, 'dataset')];
      const photos = ['train', 'train-noisy'].map((part) => join(data, task, part)).filter(existsSync);
      internode('import', project, ...photos, '--task', task);
      internode('export', project, '--format', 'yolo', '--out', dataset);
      askPeer(python, 'train_yolo11n.py', folder, dataset, `${minutes}`, `${TERMS[task].side}`);
      cpSync(join(folder, 'peer', 'weights', `${TERMS[task].side}.onnx`), model);
    });
  return model;
}

/** Trains Ultralytics' YOLO11n on our export of a task's training photos, and scores it as ours are scored. */
export async function detectorPeer(options: DetectorOptions & { python?: string; minutes?: number }): Promise<object> {
  const { data, python, minutes } = options;
  const figures = {};
  if (data === undefined || python === undefined) {
    console.log(
      'YOLO11n is not trained: name the real photos with --data, and a Python with Ultralytics with --python.',
    );
    return figures;
  }
  for (const task of options.task ? [options.task] : DETECTOR_TASKS) {
    const model = await trainedPeer(task, data, python, minutes ?? TERMS[task].minutes);
    Object.assign(figures, await detectors({ data, task, model, part: 'test' }));
  }
  return figures;
}
