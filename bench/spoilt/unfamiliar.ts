// Each counting model on its own real photos, and on those of the other tasks.
import pMap from 'p-map';
import { prepareModel } from '../../src/main/engine/vision/inference/prepare-model';
import { Bench, DETECTOR_TASKS } from '../detectors';
import { labelledPhotos, SOURCES } from '../labelled-photos';
import { readRealPhotos, type SplitName } from '../real-photos';

export async function unfamiliarFigures({ data, part }: { data?: string; part: SplitName }): Promise<object> {
  if (data === undefined) return {};
  const photosOf = (task: string): { file: string }[] =>
    task === 'soybean'
      ? readRealPhotos(data, task).filter((photo) => photo.part === part)
      : SOURCES[task].flatMap((source) => labelledPhotos(data, source, part));
  const figures: Record<string, object> = {};
  for (const task of DETECTOR_TASKS) {
    const bench = new Bench(task, await prepareModel(undefined, task));
    const [own, foreign] = await pMap(
      [[task], ['soybean', ...DETECTOR_TASKS].filter((other) => other !== task)],
      (tasks) =>
        pMap(tasks.flatMap(photosOf), async ({ file }) => ({ file, ...(await bench.predict(file)) }), {
          concurrency: 1,
        }),
      { concurrency: 1 },
    );
    const [flagged, silent] = [
      own.filter(({ flags }) => flags.length > 0),
      foreign.filter(({ flags, boxes }) => flags.length === 0 && boxes.length > 0),
    ];
    for (const { file, flags, boxes } of [...flagged, ...silent]) console.log(task, file, boxes.length, ...flags);
    figures[task] = {
      'own photos': own.length,
      flagged: flagged.length,
      'other tasks’ photos': foreign.length,
      'counted with no flag': silent.length,
    };
  }
  console.table(figures);
  return figures;
}
