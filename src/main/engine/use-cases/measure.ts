import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CPU, type Device } from '#core/devices';
import type { ModelOptions } from '#core/model/model-options';
import type { PhotoResult } from '#core/photo-result';
import { predictedResult } from '#core/photo-sources';
import { DISK_PROBLEMS, Problem, problemOf } from '#core/problem';
import type { FileProblem, Progress } from '#core/project';
import { photoReport, type Report } from '#core/reports/photo-report';
import type { ScaleSource } from '#core/scale/scale';
import { seriesOf, usualDiscPx, type SeriesPhoto } from '#core/scale/series';
import type { TaskName } from '#core/tasks/task';
import { DEFAULT_PROTOCOL } from '#core/traits/soybean-traits';
import { findFiles, OVERLAY_ENDING, type FoundFile } from '../files/find-files';
import { sha256 } from '../files/sha256';
import { runBatch } from '../jobs/batch';
import { THIS_THREAD, Workers } from '../jobs/workers';
import { chooseDevice } from '../vision/inference/choose-device';
import { MODEL_PROBLEMS, prepareModel } from '../vision/inference/prepare-model';
import { workersFor } from '../vision/inference/worker-count';

/** One of `count` shares. 0 is the same as `count`, so that jobs may be numbered from 0 or from 1. */
export interface Shard {
  index: number;
  count: number;
}

export interface MeasureOptions extends ModelOptions, ScaleSource {
  task: TaskName;
  /** Only one of so many shares of the photos. */
  shard?: Shard;
  labels?: boolean;
  overlays?: string;
  /** Adds each photo's hash, by which a project knows it. */
  isHashed?: boolean;
}

export interface MeasureWatcher {
  onPassedOver(names: string[]): void;
  onDevice(device: Device): void;
  onProgress(progress: Progress): void;
  onProblem(problem: FileProblem): void;
}

/** Measures photos where they are, with no project. */
export async function measureFiles(
  inputs: readonly string[],
  options: MeasureOptions,
  watcher: MeasureWatcher,
): Promise<Pick<Report, 'run' | 'photos'>> {
  const { task, skeleton, minScore, overlays, shard = { index: 0, count: 1 } } = options;
  const found = await findFiles(inputs);
  watcher.onPassedOver(
    found.passedOver.filter((name) => !(options.labels && /\.(xml|json|txt|ya?ml|names)$/i.test(name))),
  );
  if (found.photos.length + found.problems.length === 0) throw new Problem('noPhotos');
  const inShard = <Item>(items: Item[]): Item[] =>
    items.filter((_, at) => (at + 1) % shard.count === shard.index % shard.count);
  for (const problem of inShard(found.problems)) watcher.onProblem(problem);
  const files = inShard(found.photos);
  const model = options.labels ? undefined : await prepareModel(options.model, task);
  const accelerator = model && files.length > 0 ? await chooseDevice(options.device, model, files.length) : CPU;
  const { device } = accelerator;
  const run = model && { task, model: model.name, modelSha256: model.hash, skeleton, minScore, device };
  if (files.length === 0) return { run, photos: [] };
  watcher.onDevice(device);
  const workers = new Workers(
    workersFor(files.length),
    accelerator,
    files.length === 1 && device === 'cpu' ? THIS_THREAD : undefined,
  );
  const measured: (SeriesPhoto & { name: string; result: PhotoResult; sha256?: string })[] = [];
  const measureOne = async ({ path, name }: FoundFile, index: number): Promise<void> => {
    try {
      const overlayPath = overlays && join(overlays, name + OVERLAY_ENDING);
      const prediction = await workers.analyse({ path, task, model: model?.path, skeleton, minScore, overlayPath });
      measured[index] = {
        name,
        series: seriesOf(path, prediction.width, prediction.height),
        marks: prediction.marks,
        result: predictedResult(task, prediction),
        sha256: options.isHashed ? sha256(await readFile(path)) : undefined,
      };
    } catch (error) {
      if ([...MODEL_PROBLEMS, ...DISK_PROBLEMS].includes(problemOf(error).code)) throw error;
      watcher.onProblem({ file: name, problem: problemOf(error) });
    }
  };
  await runBatch(files, workers, measureOne, (progress) => watcher.onProgress(progress)).finally(() => workers.close());
  const series = Object.values(measured);
  const photos = series.map(({ name, result, sha256: hash }, index) => ({
    ...photoReport(
      name,
      result,
      { ...options, usualDiscPx: usualDiscPx(series, index) },
      { ...DEFAULT_PROTOCOL, task },
    ),
    sha256: hash,
  }));
  return { run, photos };
}
