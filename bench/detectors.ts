import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import pMap from 'p-map';
import sharp, { type Sharp } from 'sharp';
import type { Detection } from '#core/detection';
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
import { labelledPhotos, SOURCES, type LabelledPhoto } from './labelled-photos';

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

  async detect(path: string, more: Parameters<Bench['predict']>[1] = {}): Promise<Detection[]> {
    return (await this.predict(path, more)).boxes;
  }

  async predict(path: string, more: { minScore?: number; overlayPath?: string } = {}): Promise<Prediction> {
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
    return valueOf(await perform({ task: 'analyse', request: request as never })) as Prediction;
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

const SIZES = { third: 1 / 3, half: 1 / 2, twice: 2 };

/** As from a higher or a lower flight. */
async function tasselSizeFigures(bench: Bench, photos: LabelledPhoto[]): Promise<Figures> {
  const figures: Figures = {};
  for (const [name, gain] of Object.entries(SIZES)) {
    const errors = [];
    for (const { file, truth } of photos.filter((photo) => photo.truth.length > 0)) {
      const { width } = await sharp(file).metadata();
      const found = await onCopy(sharp(file).resize(Math.round(gain * width)), (copy) => bench.detect(copy));
      errors.push((100 * Math.abs(found.length - truth.length)) / truth.length);
    }
    figures[`${name}SizeCountErrorPct`] = mean(errors);
  }
  return figures;
}

/** Its boxes are loose, so it is scored by photo. A file's name says what it shows. */
function tipburnFigures(bench: Bench, photos: LabelledPhoto[], compared: Comparison[]): Figures {
  const [withIt, without] = [true, false].map((has) =>
    compared.filter((_, at) => basename(photos[at].file).startsWith('tipburn') === has),
  );
  const named = (some: Comparison[]): number =>
    some.filter(({ found }) => bench.sure(found).some(({ label }) => label === 'tipburn')).length;
  return {
    tipburnPhotos: withIt.length,
    foundIn: named(withIt),
    otherPhotos: without.length,
    wronglyFoundIn: named(without),
  };
}

function countErrors(bench: Bench, compared: Comparison[]): Figures {
  const counted = (boxes: readonly Detection[]): number => boxes.filter(({ label }) => label !== 'weed').length;
  const counts = compared.map(({ found, truth }) => [counted(bench.sure(found)), counted(truth)]);
  return {
    meanCountErrorPct: mean(
      counts.filter(([, truth]) => truth > 0).map(([found, truth]) => (100 * Math.abs(found - truth)) / truth),
    ),
    totalCountErrorPct: 100 * (sum(counts.map(([found]) => found)) / sum(counts.map(([, truth]) => truth)) - 1),
  };
}

async function scoreTask(
  task: DetectorTask,
  source: string,
  data: string,
  { model, part, overlays }: DetectorOptions,
): Promise<object> {
  const bench = new Bench(task, await prepareModel(model, task));
  const photos = labelledPhotos(data, source, part);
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
    ...(task === 'tassel' && (await tasselSizeFigures(bench, photos))),
    ...(source === 'strawberry-web' && tipburnFigures(bench, photos, compared)),
    msPerPhoto: Math.round(await bench.medianMs(photos, overlays)),
  });
  console.log(`${source}, real ${part} photos`);
  console.table(classes);
  console.table(figures);
  return { ...figures, classes };
}

export async function detectors(options: DetectorOptions): Promise<object> {
  const { data, task } = options;
  const figures: Record<string, object> = {};
  if (data === undefined)
    console.log('The detectors are not scored: name the real photos with --data or INTERNODE_DATA.');
  else
    for (const each of task ? [task] : DETECTOR_TASKS)
      for (const source of SOURCES[each]) figures[source] = await scoreTask(each, source, data, options);
  return figures;
}
