// The tasks that run in worker threads, or in worker processes where a GPU is used: all that decodes, draws or infers.
// What measuring does not need is loaded on demand, as every worker's start waits for these imports.
import type { Detection } from '../../core/detection';
import { CPU, type Accelerator } from '../../core/devices';
import type { Analysis } from '../../core/findings';
import type { FinderDescription } from '../../core/model/description';
import { outcomeOf, Problem, type Outcome } from '../../core/problem';
import { taskOf } from '../../core/tasks';
import type { TaskName } from '../../core/tasks/task';
import type { augmentedPhoto } from './dataset/export-photo';
import type { HashedFile } from './files/hashed-file';
import { readDetector, readFinder, type ModelFile } from './inference/model-file';
import { Network, type AnyModel } from './inference/network';
import { ingest, type Ingested } from './photos/ingest';
import { PhotoFile } from './photos/photo-file';
import { PhotoPixels } from './photos/photo-pixels';
import { analyseWithLabels, analyseWithModel, analysisOfBoxes } from './pipeline/analyse-photo';
import { detectBoxes, detectWithYolo } from './pipeline/detect-boxes';
import type { DetectionSettings } from './pipeline/detect-plants';

export interface AnalysisOrder extends DetectionSettings, Accelerator {
  path: string;
  /** Of a project's photo, which is checked against it. */
  hash?: string;
  /** Soybean if absent. */
  task?: TaskName;
  /** Without one, the label file beside the photo is read. */
  model?: string;
  threads: number;
  overlayPath?: string;
}

const networks = new Map<string, Promise<Network<AnyModel>>>();

function loaded<Description extends AnyModel>(
  read: (model: string) => Promise<ModelFile<Description>>,
  model: string,
  accelerator: Accelerator,
  threads: number,
): Promise<Network<Description>> {
  const key = [read === readDetector, model, accelerator.device].join();
  if (!networks.has(key))
    networks.set(
      key,
      read(model).then((file) => Network.load(file, accelerator, threads)),
    );
  return networks.get(key) as Promise<Network<Description>>;
}

/** What soybean needs besides a detector or labels. */
const withFinder = (file: PhotoFile, model = ''): Promise<[PhotoPixels, Network<FinderDescription>]> =>
  Promise.all([PhotoPixels.decode(file), loaded(readFinder, model, CPU, 1)]);

async function fromBoxes(
  file: PhotoFile,
  boxes: Detection[],
  { task = 'soybean', skeleton }: AnalysisOrder,
): Promise<Analysis> {
  return taskOf(task).hasSkeleton
    ? analyseWithLabels(...(await withFinder(file)), boxes, skeleton)
    : analysisOfBoxes(file, boxes);
}

async function fromModel(file: PhotoFile, model: string, order: AnalysisOrder): Promise<Analysis> {
  const detector = await loaded(readDetector, model, order, order.threads);
  if (detector.is((description) => 'framing' in description))
    return analyseWithModel(...(await withFinder(file, model)), detector, order);
  if (detector.is((description) => 'tiles' in description))
    return fromBoxes(file, await detectBoxes(file, detector, order.minScore), order);
  if (detector.is((description) => description.kind === 'yolo'))
    return fromBoxes(file, await detectWithYolo(file, detector, order.minScore), order);
  throw new Problem('modelDescription', { path: model });
}

async function fromLabels(file: PhotoFile, order: AnalysisOrder): Promise<Analysis> {
  const { labelFileOf, readLabels } = await import('./photos/label-file');
  const labelFile = labelFileOf(order.path);
  if (!labelFile) throw new Problem('labelMissing');
  const classNames = Object.keys(taskOf(order.task ?? 'soybean').classes);
  return fromBoxes(file, await readLabels(labelFile, file, classNames), order);
}

async function analyse(file: PhotoFile, order: AnalysisOrder): Promise<Analysis> {
  const { task = 'soybean', model, overlayPath } = order;
  const analysis = await (model === undefined ? fromLabels(file, order) : fromModel(file, model, order));
  if (overlayPath) await (await import('./photos/overlay')).writeOverlay(file, analysis, taskOf(task), overlayPath);
  return analysis;
}

/** A new photo is measured while it is at hand. If that fails, the photo is still in, and its own measuring says why. */
async function bringIn(order: {
  folder: string;
  path: string;
  measuring?: Omit<AnalysisOrder, 'path'>;
}): Promise<Ingested & { analysis?: Analysis }> {
  const { folder, path, measuring } = order;
  const file = await PhotoFile.read(path);
  const ingested = await ingest(folder, file);
  const analysis =
    measuring && ingested.isWritten ? await analyse(file, { ...measuring, path }).catch(() => undefined) : undefined;
  return { ...ingested, analysis };
}

const tasks = {
  analyse: async ({ hash, ...order }: AnalysisOrder) =>
    analyse(await (hash ? PhotoFile.stored({ path: order.path, hash }) : PhotoFile.read(order.path)), order),
  analyseLabels: async ({ file, labels }: { file: HashedFile; labels: Detection[] }) =>
    analyseWithLabels(...(await withFinder(await PhotoFile.stored(file))), labels, 'default'),
  augment: async (order: Parameters<typeof augmentedPhoto>[0]) =>
    (await import('./dataset/export-photo')).augmentedPhoto(order),
  ingest: bringIn,
  readCodes: async (file: HashedFile) => (await import('./photos/read-codes')).readCodes(await PhotoFile.stored(file)),
  ingestSample: async ({ folder, index }: { folder: string; index: number }) => {
    const { drawSamplePhoto } = await import('./sample/draw-sample-photo');
    return ingest(folder, await PhotoFile.of(await drawSamplePhoto(index)));
  },
};
export type Tasks = typeof tasks;

export default function perform({ task, order }: { task: keyof Tasks; order: never }): Promise<Outcome<unknown>> {
  return outcomeOf<unknown>(() => tasks[task](order));
}
