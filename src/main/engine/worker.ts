// The tasks that run in worker threads, or in worker processes where a GPU is used: all that decodes, draws or infers.
import type { ZodType } from 'zod';
import type { Device } from '../../core/devices';
import type { Analysis } from '../../core/findings';
import { detectorDescription, finderDescription } from '../../core/model/description';
import { outcomeOf, Problem, type Outcome } from '../../core/problem';
import { Network } from './inference/network';
import { FINDER_MODEL } from './installation';
import { ingest } from './photos/ingest';
import { labelFileOf, readLabels } from './photos/label-file';
import { writeOverlay } from './photos/overlay';
import { PhotoFile } from './photos/photo-file';
import { PhotoPixels } from './photos/photo-pixels';
import { analyseWithLabels, analyseWithModel } from './pipeline/analyse-photo';
import type { DetectionSettings } from './pipeline/detect-plants';

export interface AnalysisOrder extends DetectionSettings {
  path: string;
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

async function analyse(order: AnalysisOrder): Promise<Analysis> {
  const { path, model, device, threads, overlayPath } = order;
  const file = await PhotoFile.read(path);
  const [photo, finder, detector] = await Promise.all([
    PhotoPixels.decode(file),
    loaded(FINDER_MODEL, finderDescription, 'cpu', 1),
    model === undefined ? undefined : loaded(model, detectorDescription, device, threads),
  ]);
  const labelFile = detector ? undefined : await labelFileOf(path);
  let analysis: Analysis;
  if (detector) analysis = await analyseWithModel(photo, finder, detector, order);
  else if (labelFile)
    analysis = await analyseWithLabels(photo, finder, await readLabels(labelFile, file), order.skeleton);
  else throw new Problem('labelMissing');
  if (overlayPath) await writeOverlay(file, analysis, overlayPath);
  return analysis;
}

const tasks = {
  analyse,
  ingest: async ({ folder, path }: { folder: string; path: string }) => ingest(folder, await PhotoFile.read(path)),
  ingestSample: async ({ folder, index }: { folder: string; index: number }) => {
    const { drawSamplePhoto } = await import('./sample/draw-sample-photo');
    return ingest(folder, await PhotoFile.of(await drawSamplePhoto(index)));
  },
};
export type Tasks = typeof tasks;

export default function perform({ task, order }: { task: keyof Tasks; order: never }): Promise<Outcome<unknown>> {
  return outcomeOf<unknown>(() => tasks[task](order));
}
