import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CPU, type Device } from '../../core/devices';
import type { ScaleSource } from '../../core/measurement';
import { DISK_PROBLEMS, problemOf } from '../../core/problem';
import type { FileProblem, Progress } from '../../core/project';
import { photoReport, type PhotoReport, type Report } from '../../core/reports/photo-report';
import { DEFAULT_PROTOCOL } from '../../core/traits/soybean-traits';
import { chooseDevice } from './inference/choose-device';
import { MODEL_PROBLEMS, prepareModel, type ModelOptions } from './inference/prepare-model';
import { runBatch } from './jobs/batch';
import { OVERLAY_ENDING, type FoundFile } from './photos/find-files';
import { sha256 } from './sha256';
import { THIS_THREAD, Workers, workersFor } from './workers';

export interface MeasureOptions extends ModelOptions, ScaleSource {
  labels?: boolean;
  overlays?: string;
  /** Adds each photo's hash, by which a project knows it. */
  isHashed?: boolean;
}

export interface MeasureWatcher {
  onDevice(device: Device): void;
  onProgress(progress: Progress): void;
  onProblem(problem: FileProblem): void;
}

/** Measures photos where they are, with no project. */
export async function measureFiles(
  files: readonly FoundFile[],
  options: MeasureOptions,
  watcher: MeasureWatcher,
): Promise<Pick<Report, 'run' | 'photos'>> {
  const { task = 'soybean', skeleton, minScore, overlays } = options;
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
  const reports: (PhotoReport | undefined)[] = [];
  const measureOne = async ({ path, name }: FoundFile, index: number): Promise<void> => {
    try {
      const overlayPath = overlays && join(overlays, name + OVERLAY_ENDING);
      const analysis = await workers.analyse({ path, task, model: model?.path, skeleton, minScore, overlayPath });
      const report = photoReport(name, analysis, options, { ...DEFAULT_PROTOCOL, task });
      reports[index] = options.isHashed ? { ...report, sha256: sha256(await readFile(path)) } : report;
    } catch (error) {
      if ([...MODEL_PROBLEMS, ...DISK_PROBLEMS].includes(problemOf(error).code)) throw error;
      watcher.onProblem({ file: name, problem: problemOf(error) });
    }
  };
  await runBatch(files, workers, measureOne, (progress) => watcher.onProgress(progress)).finally(() => workers.close());
  return { run, photos: reports.filter((report) => report !== undefined) };
}
