// The tasks that run in worker threads, or in worker processes where a GPU is used: all that decodes, draws or infers.
import type { ZodType } from 'zod';
import type { Device } from '../../core/devices';
import type { Analysis } from '../../core/findings';
import { detectorDescription, finderDescription, type FinderDescription } from '../../core/model/description';
import { outcomeOf, Problem, type Outcome } from '../../core/problem';
import { Network } from './inference/network';
import { FINDER_MODEL } from './installation';
import { ingest } from './photos/ingest';
import { labelFileOf, readLabels } from './photos/label-file';
import { writeOverlay } from './photos/overlay';
import { PhotoFile } from './photos/photo-file';
import { PhotoPixels } from './photos/photo-pixels';
import { analyseWithLabels, analyseWithModel, analysisOfBoxes } from './pipeline/analyse-photo';
import { detectBoxes } from './pipeline/detect-boxes';
import type { DetectionSettings } from './pipeline/detect-plants';

export interface AnalysisOrder extends DetectionSettings {
  path: string;
  /** Soybean if absent. */
  task?: string;
  /** Without one, the label file beside the photo is read. */
  model?: string;
  device: Device;
  threads: number;
  overlayPath?: string;
}

const networks = new Map<string, Promise<Network<unknown>>>();

function loaded<Description>(
  path: string,
  schema: ZodType<Description>,
  device: Device,
  threads: number,
): Promise<Network<Description>> {
  const key = [path, device].join();
  if (!networks.has(key)) networks.set(key, Network.load(path, schema, device, threads));
  return networks.get(key) as Promise<Network<Description>>;
}

const finder = (): Promise<Network<FinderDescription>> => loaded(FINDER_MODEL, finderDescription, 'cpu', 1);

async function fromModel(file: PhotoFile, model: string, order: AnalysisOrder): Promise<Analysis> {
  const detector = await loaded(model, detectorDescription, order.device, order.threads);
  if (detector.is((description) => 'tiles' in description))
    return analysisOfBoxes(file, await detectBoxes(file, detector, order.minScore));
  if (detector.is((description) => 'framing' in description))
    return analyseWithModel(...(await Promise.all([PhotoPixels.decode(file), finder()])), detector, order);
  throw new Problem('modelUnfit', { path: model });
}

async function fromLabels(file: PhotoFile, { path, task = 'soybean', skeleton }: AnalysisOrder): Promise<Analysis> {
  const labelFile = await labelFileOf(path);
  if (!labelFile) throw new Problem('labelMissing');
  const labels = await readLabels(labelFile, file);
  return task === 'soybean'
    ? analyseWithLabels(await PhotoPixels.decode(file), await finder(), labels, skeleton)
    : analysisOfBoxes(file, labels);
}

async function analyse(order: AnalysisOrder): Promise<Analysis> {
  const { path, model, overlayPath } = order;
  const file = await PhotoFile.read(path);
  const analysis = await (model === undefined ? fromLabels(file, order) : fromModel(file, model, order));
  if (overlayPath) await writeOverlay(file, analysis, overlayPath);
  return analysis;
}

const tasks = {
  analyse,
  ingest: async ({ folder, path }: { folder: string; path: string }) => ingest(folder, await PhotoFile.read(path)),
  readCodes: async ({ path }: { path: string }) =>
    (await import('./photos/read-codes')).readCodes(await PhotoFile.read(path)),
  ingestSample: async ({ folder, index }: { folder: string; index: number }) => {
    const { drawSamplePhoto } = await import('./sample/draw-sample-photo');
    return ingest(folder, await PhotoFile.of(await drawSamplePhoto(index)));
  },
};
export type Tasks = typeof tasks;

export default function perform({ task, order }: { task: keyof Tasks; order: never }): Promise<Outcome<unknown>> {
  return outcomeOf<unknown>(() => tasks[task](order));
}
