// The tasks that run in worker threads, or in worker processes where a GPU is used: all that decodes, draws or infers.
// What measuring does not need is loaded on demand, as every worker's start waits for these imports.
import type { Annotation } from '#core/annotation/annotation';
import type { Detection } from '#core/detection';
import { CPU, type Accelerator } from '#core/devices';
import type { Proposal } from '#core/model/decode-proposals';
import type { Observation } from '#core/model/familiarity';
import type { DetectionSettings } from '#core/model/model-options';
import type { Flag, Prediction } from '#core/photo-result';
import { predictedResult, predictionOf } from '#core/photo-sources';
import { outcomeOf, Problem, type Outcome } from '#core/problem';
import { NO_MARKS, type ScaleMarks } from '#core/scale/marks';
import { MOST_BRANCH_BOXES, MOST_NODES } from '#core/skeleton/build-skeleton';
import { nodesAndBoxes, splitIntoPlants } from '#core/skeleton/detections';
import { taskClassOf, taskOf } from '#core/tasks/definitions';
import type { TaskName } from '#core/tasks/task';
import type { HashedFile } from '../files/hashed-file';
import type { Ingested } from '../files/project-layout';
import type { augmentedPhoto } from '../vision/export-photo';
import { readDetector, readFinder, type ModelFile } from '../vision/inference/model-file';
import { Network, type AnyModel } from '../vision/inference/network';
import { PhotoFile } from '../vision/photo-file';
import { PhotoPixels } from '../vision/photo-pixels';
import { annotateShapes, roundDetection, withPublishedSearch } from '../vision/pipeline/analyse-photo';
import { detectBoxes, detectWithYolo } from '../vision/pipeline/detect-boxes';
import { detectPlants } from '../vision/pipeline/detect-plants';
import { findMarks } from '../vision/pipeline/find-marks';
import { proposePlants } from '../vision/pipeline/propose-plants';
import type { TeachRequest } from '../vision/teach/teach-model';
import { ingest } from './ingest';

export interface AnalysisRequest extends DetectionSettings, Accelerator {
  path: string;
  /** Of a project's photo, which is checked against it. */
  hash?: string;
  task: TaskName;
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

const findPlants = async (file: PhotoFile, model = ''): Promise<Proposal[]> =>
  proposePlants(...(await Promise.all([PhotoPixels.decode(file), loaded(readFinder, model, CPU, 1)])));

async function fromShapes(
  file: PhotoFile,
  found: Detection[],
  { task, skeleton }: AnalysisRequest,
  flags: Flag[] = [],
): Promise<Prediction> {
  const shapes = found.map((shape) => roundDetection({ ...shape, label: taskClassOf(task, shape.label) }));
  const annotation = await annotateShapes(task, shapes, () => findPlants(file));
  const marks = taskOf(task).scale === 'disc' ? await findMarks(await PhotoPixels.decode(file)) : NO_MARKS;
  const prediction = predictionOf(
    task,
    annotation,
    {
      width: file.width,
      height: file.height,
      marks,
      countsPods: false,
    },
    flags,
  );
  return skeleton === 'paper' && annotation.nodes.length > 0
    ? withPublishedSearch(prediction, splitIntoPlants(nodesAndBoxes(shapes)))
    : prediction;
}

async function fromModel(
  file: PhotoFile,
  model: string,
  request: AnalysisRequest,
): Promise<{ prediction: Prediction; observation?: Observation }> {
  const detector = await loaded(readDetector, model, request, request.threads);
  if (detector.is((description) => 'framing' in description)) {
    const proposals = await findPlants(file, model);
    return detectPlants(await PhotoPixels.decode(file), detector, proposals, request);
  }
  if (detector.is((description) => 'tiles' in description)) {
    const { found, flags, observation } = await detectBoxes(file, detector, taskOf(request.task), request.minScore);
    return { prediction: await fromShapes(file, found, request, flags), observation };
  }
  if (detector.is((description) => description.kind === 'yolo'))
    return { prediction: await fromShapes(file, await detectWithYolo(file, detector, request.minScore), request) };
  throw new Problem('modelDescription', { path: model });
}

async function fromLabels(file: PhotoFile, request: AnalysisRequest): Promise<Prediction> {
  const { labelFileOf, readLabels } = await import('../files/labels/label-file');
  const labelFile = labelFileOf(request.path);
  if (!labelFile) throw new Problem('labelMissing');
  const prediction = await fromShapes(
    file,
    await readLabels(labelFile, file, Object.keys(taskOf(request.task).classes)),
    request,
  );
  if (prediction.flags.includes('tooManyShapes'))
    throw new Problem('tooManyShapes', { nodes: MOST_NODES, branches: MOST_BRANCH_BOXES });
  return prediction;
}

async function analyse(file: PhotoFile, request: AnalysisRequest): Promise<Prediction> {
  const { task, model, overlayPath } = request;
  const prediction =
    model === undefined ? await fromLabels(file, request) : (await fromModel(file, model, request)).prediction;
  if (overlayPath)
    await (
      await import('../vision/overlay')
    ).writeOverlay(file, predictedResult(task, prediction), taskOf(task), overlayPath);
  return prediction;
}

/** Joins imported shapes. The photo is read only if it is needed, for its disc or for the way that a plant grows. */
async function annotate(request: {
  file: HashedFile;
  task: TaskName;
  shapes: Detection[];
  needsMarks: boolean;
}): Promise<{ annotation: Annotation; marks?: ScaleMarks }> {
  let reading: Promise<PhotoFile> | undefined;
  const read = (): Promise<PhotoFile> => (reading ??= PhotoFile.stored(request.file));
  const annotation = await annotateShapes(request.task, request.shapes, async () => findPlants(await read()));
  return {
    annotation,
    marks: request.needsMarks ? await findMarks(await PhotoPixels.decode(await read())) : undefined,
  };
}

/** A new photo is measured while it is at hand. If that fails, the photo is still in, and its own measuring says why. */
async function bringIn(request: {
  folder: string;
  path: string;
  measuring?: Omit<AnalysisRequest, 'path'>;
}): Promise<Ingested & { prediction?: Prediction }> {
  const { folder, path, measuring } = request;
  const file = await PhotoFile.read(path);
  const ingested = await ingest(folder, file);
  const prediction =
    measuring && ingested.isWritten ? await analyse(file, { ...measuring, path }).catch(() => undefined) : undefined;
  return { ...ingested, prediction };
}

const tasks = {
  analyse: async ({ hash, ...request }: AnalysisRequest) =>
    analyse(await (hash ? PhotoFile.stored({ path: request.path, hash }) : PhotoFile.read(request.path)), request),
  observe: async (request: AnalysisRequest & { model: string }) =>
    (await fromModel(await PhotoFile.read(request.path), request.model, request)).observation,
  teach: async (request: TeachRequest) => (await import('../vision/teach/teach-model')).teachModel(request),
  annotate,
  augment: async (request: Parameters<typeof augmentedPhoto>[0]) =>
    (await import('../vision/export-photo')).augmentedPhoto(request),
  ingest: bringIn,
  readCodes: async (file: HashedFile) => (await import('../vision/read-codes')).readCodes(await PhotoFile.stored(file)),
  ingestSample: async ({ folder, index }: { folder: string; index: number }) => {
    const { drawSamplePhoto } = await import('../synthetic/draw-sample-photo');
    return ingest(folder, await PhotoFile.of(await drawSamplePhoto(index)));
  },
};
export type Tasks = typeof tasks;

export default function perform({ task, request }: { task: keyof Tasks; request: never }): Promise<Outcome<unknown>> {
  return outcomeOf<unknown>(() => tasks[task](request));
}
