import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import pMap from 'p-map';
import sharp, { type Sharp } from 'sharp';
import type { Detection } from '#core/detection';
import { centreOf, contains } from '#core/geometry/box';
import { mean, median, round, sum } from '#core/numbers';
import type { Prediction } from '#core/photo-result';
import { valueOf } from '#core/problem';
import { Random } from '#core/random';
import { LEAST_SCORE_FOR_AP, scoreDetections } from '#core/scoring/detection-score';
import { scoreOf, type Comparison } from '#core/scoring/match-boxes';
import type { TaskName } from '#core/tasks/task';
import perform from '../src/main/engine/jobs/worker';
import { prepareModel, type PreparedModel } from '../src/main/engine/vision/inference/prepare-model';
import { inScratch } from '../test/support/command-line';
import { labelledPhotos, type LabelledPhoto } from './labelled-photos';

export const DETECTOR_TASKS = ['tassel', 'tray', 'field', 'strawberry'] as const;
export type DetectorTask = (typeof DETECTOR_TASKS)[number];

export interface DetectorOptions {
  data?: string;
  task?: DetectorTask;
  model?: string;
  part: 'test' | 'validation';
  overlays?: string;
}

type Figures = Record<string, number | null>;
const ONE_AT_A_TIME = { concurrency: 1 };

const rounded = (figures: Figures): Figures =>
  Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, value && round(value, 4)]));

/** A model at work in this process, through the function that the workers run. */
export class Bench {
  constructor(
    readonly task: TaskName,
    readonly model: PreparedModel,
  ) {}

  async detect(path: string, more: { minScore?: number; overlayPath?: string } = {}): Promise<Detection[]> {
    const threads = Math.min(4, availableParallelism());
    const request = {
      path,
      task: this.task,
      model: this.model.path,
      device: 'cpu',
      skeleton: 'default',
      threads,
      ...more,
    };
    return (valueOf(await perform({ task: 'analyse', request: request as never })) as Prediction).boxes;
  }

  compare(photos: LabelledPhoto[]): Promise<Comparison[]> {
    return pMap(
      photos,
      async ({ file, truth }) => ({ truth, found: await this.detect(file, { minScore: LEAST_SCORE_FOR_AP }) }),
      ONE_AT_A_TIME,
    );
  }

  sure(found: readonly Detection[]): Detection[] {
    return found.filter((box) => scoreOf(box) >= this.model.description.thresholds[box.label]);
  }

  score(photos: Comparison[], leastIou: number): ReturnType<typeof scoreDetections> {
    return scoreDetections(photos, { leastIou, threshold: (label) => this.model.description.thresholds[label] });
  }

  /** From the file to the boxes, one photo at a time, the model loaded. */
  async medianMs(photos: LabelledPhoto[], overlays?: string): Promise<number> {
    const times: number[] = [];
    for (const { file } of photos) {
      const began = performance.now();
      await this.detect(file);
      times.push(performance.now() - began);
      if (overlays) await this.detect(file, { overlayPath: join(overlays, basename(file)) });
    }
    return median(times);
  }
}

/** Runs `work` on an altered copy of a photo. */
const onCopy = <T>(copy: Sharp, work: (file: string) => Promise<T>): Promise<T> =>
  inScratch(async (folder) => {
    await copy.jpeg({ quality: 95 }).toFile(join(folder, 'copy.jpg'));
    return work(join(folder, 'copy.jpg'));
  });

/** Each pixel's new red, green and blue. Lamps with no green leave leaves dark; a night camera is grey, dim and noisy. */
const NIGHTS: Record<string, (red: number, green: number, blue: number, noise: number) => number[]> = {
  redBlue: (red, green, blue) => [red, 0.15 * green, 0.9 * blue],
  grey: (red, green, blue, noise) =>
    new Array<number>(3).fill(0.6 * (0.3 * red + 0.59 * green + 0.11 * blue) + 6 * noise),
};

async function atNight(file: string, night: string): Promise<Sharp> {
  const { data, info } = await sharp(file).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const [lit, random] = [new Uint8ClampedArray(data.length), new Random(1)];
  for (let at = 0; at < data.length; at += 3)
    lit.set(NIGHTS[night](data[at], data[at + 1], data[at + 2], random.normal(0, 1)), at);
  return sharp(lit, { raw: info });
}

async function trayFigures(bench: Bench, photos: LabelledPhoto[], compared: Comparison[]): Promise<Figures> {
  const emergencePct = (cells: readonly Detection[]): number =>
    (100 * cells.filter(({ label }) => label === 'germinated').length) / Math.max(1, cells.length);
  const errors = compared.map(({ found, truth }) => Math.abs(emergencePct(bench.sure(found)) - emergencePct(truth)));
  const figures: Figures = { emergenceErrorPoints: mean(errors), worstEmergenceErrorPoints: Math.max(...errors) };
  for (const night of Object.keys(NIGHTS)) {
    const copies = await pMap(
      photos,
      async ({ file, truth }) => onCopy(await atNight(file, night), (copy) => bench.compare([{ file: copy, truth }])),
      ONE_AT_A_TIME,
    );
    figures[`${night}NightMap`] = bench.score(copies.flat(), 0.5).map;
  }
  return figures;
}

/** A tray's labels box cells, not plants, so a seedling is found if any box has its centre in its cell. */
async function fieldOnTrays(bench: Bench, trays: LabelledPhoto[]): Promise<Figures> {
  // In squares of 5 by 5 cells, in which a seedling is about as large as in the field photos.
  const side = 400;
  let [found, seedlings, boxes] = [0, 0, 0];
  for (const { file, truth } of trays) {
    const { width, height } = await sharp(file).metadata();
    const centres: Detection[] = [];
    for (let top = 0; top + side <= height; top += side)
      for (let left = 0; left + side <= width; left += side) {
        const seen = await onCopy(sharp(file).extract({ left, top, width: side, height: side }), (copy) =>
          bench.detect(copy),
        );
        centres.push(...seen.map((box) => ({ ...box, cx: box.cx + left, cy: box.cy + top })));
      }
    const cells = truth.filter(({ label }) => label === 'germinated');
    found += cells.filter((cell) => centres.some((box) => contains(cell, centreOf(box)))).length;
    seedlings += cells.length;
    boxes += centres.length;
  }
  return { traySeedlingRecall: found / seedlings, traySeedlingPrecision: boxes ? found / boxes : null };
}

function countErrors(bench: Bench, compared: Comparison[]): Figures {
  const counts = compared.map(({ found, truth }) => [bench.sure(found).length, truth.length]);
  return {
    meanCountErrorPct: mean(counts.map(([found, truth]) => (100 * Math.abs(found - truth)) / truth)),
    totalCountErrorPct: 100 * (sum(counts.map(([found]) => found)) / sum(counts.map(([, truth]) => truth)) - 1),
  };
}

async function scoreTask(
  task: DetectorTask,
  data: string,
  { model, part, overlays }: DetectorOptions,
): Promise<object> {
  const bench = new Bench(task, await prepareModel(model, task));
  const photos = labelledPhotos(data, task, part);
  const compared = await bench.compare(photos);
  const leastIou = task === 'tassel' ? 0.3 : 0.5;
  const score = bench.score(compared, leastIou);
  const classes = Object.fromEntries(
    score.classes.map(({ label, right, missed, ap, precision, recall, bestThreshold }) => [
      label,
      rounded({
        boxes: right + missed,
        ap,
        threshold: bench.model.description.thresholds[label],
        precision,
        recall,
        ...(part === 'validation' && { bestThreshold }),
      }),
    ]),
  );
  const figures = rounded({
    photos: photos.length,
    iou: leastIou,
    map: score.map,
    ...countErrors(bench, compared),
    ...(task === 'tray' && (await trayFigures(bench, photos, compared))),
    ...(task === 'field' && (await fieldOnTrays(bench, labelledPhotos(data, 'tray', part)))),
    msPerPhoto: Math.round(await bench.medianMs(photos, overlays)),
  });
  console.log(`${task}, real ${part} photos`);
  console.table(classes);
  console.table(figures);
  return { ...figures, classes };
}

export async function detectors(options: DetectorOptions): Promise<object> {
  const { data, task } = options;
  const figures: Record<string, object> = {};
  if (data === undefined)
    console.log('The detectors are not scored: name the real photos with --data or INTERNODE_DATA.');
  else for (const each of task ? [task] : DETECTOR_TASKS) figures[each] = await scoreTask(each, data, options);
  return figures;
}
