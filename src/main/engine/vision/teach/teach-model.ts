// Fits a detector to some labelled photos, with no Python: a small head on a frozen pretrained backbone.
import type { Detection } from '#core/detection';
import { CPU } from '#core/devices';
import { BOX_COLUMNS, type TileDetectorDescription } from '#core/model/description';
import { familiarityOf, type Observation } from '#core/model/familiarity';
import { clamp, round, thinned } from '#core/numbers';
import { upsideDown } from '#core/picture/raster';
import { Problem } from '#core/problem';
import { Random } from '#core/random';
import { LEAST_SCORE_FOR_AP, scoreDetections } from '#core/scoring/detection-score';
import { taskOf } from '#core/tasks/definitions';
import type { TaskName } from '#core/tasks/task';
import type { Example } from '#core/teach/batches';
import { STRIDE } from '#core/teach/head';
import { targetsOf } from '#core/teach/targets';
import { SIGNALS, TEACHING_IOU } from '#core/teach/teaching';
import { anyRotated, boxesInView, fittedLongSide, viewOf, type LabelledPicture } from '#core/teach/views';
import type { HashedFile } from '../../files/hashed-file';
import { withDescription, withFamiliarity } from '../inference/model-file';
import { Network } from '../inference/network';
import { PhotoFile } from '../photo-file';
import { PhotoPixels } from '../photo-pixels';
import { detectBoxes } from '../pipeline/detect-boxes';
import { HeadFitter } from './head-fitter';

export interface TeachingPhoto extends LabelledPicture {
  file: HashedFile;
  /** Photos of one sample have the same, and are left out together. */
  group: string;
}

export interface TeachRequest {
  task: TaskName;
  photos: TeachingPhoto[];
  threads: number;
  /** Shared with the caller: whether to stop, and the thousandths that are done. */
  signals: Int32Array;
}

export interface Taught {
  bytes: Uint8Array;
  steps: number;
  thresholds: Record<string, number>;
  /** By a photo's index: what a head that never saw it found there, faint boxes too. */
  leftOut: Map<number, Detection[]>;
}

const STEPS = { fold: 300, final: 900 };
const FOLDS = 3;
const MOST_LEFT_OUT = 8;
/** Their features take about 300 MB. */
const VIEW_PIXELS = 10e6;
const MOST_VIEWS_EACH = 16;
const THRESHOLD = { least: 0.2, usual: 0.35, most: 0.55 };
const SAME_OBJECT = 0.3;
/** Of the time, about. */
const VIEWS_SHARE = 0.25;

class Teacher {
  private readonly classes: string[];
  private readonly longSide: number;
  private readonly isRotated: boolean;
  private done = 0;

  constructor(
    private readonly request: TeachRequest,
    private readonly fitter: HeadFitter,
  ) {
    const { photos } = request;
    this.classes = [...new Set(photos.flatMap(({ boxes }) => boxes.map(({ label }) => label)))].sort();
    [this.longSide, this.isRotated] = [fittedLongSide(photos), anyRotated(photos)];
  }

  private advance(share: number): void {
    const { signals } = this.request;
    if (Atomics.load(signals, SIGNALS.stop)) throw new Problem('stopped');
    Atomics.store(signals, SIGNALS.done, Math.floor(1000 * Math.min(1, (this.done += share))));
  }

  private async examplesOf(photo: TeachingPhoto, index: number): Promise<Example[]> {
    const { photos } = this.request;
    const [pixels, random] = [await PhotoPixels.decode(await PhotoFile.stored(photo.file)), new Random(index)];
    const examples: Example[] = [];
    for (let left = VIEW_PIXELS / photos.length; left > 0 && examples.length < MOST_VIEWS_EACH;) {
      const view = viewOf(photo, this.longSide, index + examples.length, random);
      const window = await pixels.window(view.placement, view.width, view.height);
      const light = random.between(0.8, 1.2);
      const picture = { ...window, pixels: window.pixels.map((level) => Math.min(255, level * light)) };
      const boxes = boxesInView(photo.boxes, view, this.isRotated);
      examples.push({
        columns: view.width / STRIDE,
        rows: view.height / STRIDE,
        cells: await this.fitter.cellsOf(view.isMirrored ? upsideDown(picture) : picture),
        targets: targetsOf(boxes, this.classes, view),
        objects: this.classes.map((name) =>
          boxes
            .filter(({ label }) => label === name)
            .map(({ cx, cy }) => [Math.floor(cx / STRIDE), Math.floor(cy / STRIDE)]),
        ),
      });
      left -= view.width * view.height;
    }
    this.advance(VIEWS_SHARE / photos.length);
    return examples;
  }

  private describe(threshold: (label: string) => number): TileDetectorDescription {
    const { classes, longSide, request } = this;
    return {
      contract: 1,
      kind: 'detector',
      task: request.task,
      isTaught: true,
      classes,
      columns: [...BOX_COLUMNS],
      thresholds: Object.fromEntries(classes.map((label) => [label, threshold(label)])),
      overlaps: Object.fromEntries(classes.map((label) => [label, SAME_OBJECT])),
      overlapAcrossClasses: 0.5,
      tiles: { longSide, side: 1024, overlap: 256, multiple: 32 },
    };
  }

  private fit(examples: Example[], steps: number): Promise<Buffer> {
    const share = (1 - VIEWS_SHARE) / (FOLDS * STEPS.fold + STEPS.final);
    return this.fitter.fit(examples, this.isRotated, steps, () => this.advance(share));
  }

  private async tryOn(
    graph: Buffer,
    description: TileDetectorDescription,
    photos: readonly TeachingPhoto[],
  ): Promise<{ found: Detection[]; observation: Observation }[]> {
    const { task, threads } = this.request;
    const network = await Network.load({ path: '', bytes: graph, description }, CPU, threads);
    const looks = [];
    try {
      for (const { file } of photos) {
        this.advance(0);
        looks.push(await detectBoxes(await PhotoFile.stored(file), network, taskOf(task), LEAST_SCORE_FOR_AP));
      }
    } finally {
      await network.close();
    }
    return looks;
  }

  async teach(): Promise<Taught> {
    const { photos } = this.request;
    const examples: Example[][] = [];
    for (const [index, photo] of photos.entries()) examples.push(await this.examplesOf(photo, index));

    // Each photo is left out once, a third of them at a time.
    const groups = [...new Set(photos.map(({ group }) => group))];
    const foldOf = (index: number): number =>
      (groups.length < FOLDS ? index : groups.indexOf(photos[index].group)) % FOLDS;
    const leftOut = new Map<number, Detection[]>();
    for (let fold = 0; fold < FOLDS; fold++) {
      const own = thinned(
        [...photos.keys()].filter((index) => foldOf(index) === fold),
        MOST_LEFT_OUT,
      );
      const graph = await this.fit(examples.filter((_, index) => foldOf(index) !== fold).flat(), STEPS.fold);
      const looks = await this.tryOn(
        graph,
        this.describe(() => THRESHOLD.usual),
        own.map((index) => photos[index]),
      );
      for (const [at, index] of own.entries()) leftOut.set(index, looks[at].found);
    }
    const compared = [...leftOut].map(([index, found]) => ({ found, truth: photos[index].boxes }));
    const { classes: scores } = scoreDetections(compared, { leastIou: TEACHING_IOU, threshold: () => 0 });
    const description = this.describe((name) =>
      round(
        clamp(
          scores.find(({ label }) => label === name)?.bestThreshold ?? THRESHOLD.usual,
          THRESHOLD.least,
          THRESHOLD.most,
        ),
        2,
      ),
    );

    const graph = await this.fit(examples.flat(), STEPS.final);
    const looks = await this.tryOn(graph, description, thinned(photos, FOLDS * MOST_LEFT_OUT));
    const familiarity = familiarityOf(looks.map(({ observation }) => observation));
    return {
      bytes: withFamiliarity(withDescription(graph, description), familiarity),
      steps: STEPS.final,
      thresholds: description.thresholds,
      leftOut,
    };
  }
}

export async function teachModel(request: TeachRequest): Promise<Taught> {
  const fitter = await HeadFitter.load(request.threads);
  return new Teacher(request, fitter).teach().finally(() => fitter.close());
}
