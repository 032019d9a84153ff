import { basename, join } from 'node:path';
import sharp from 'sharp';
import { chordLength } from '#core/geometry/path';
import { placementThrough, placePoint } from '#core/geometry/placement';
import { leastBy, mean, round } from '#core/numbers';
import type { PhotoReport } from '#core/reports/photo-report';
import { scoreSkeleton, type SkeletonScore } from '#core/scoring/skeleton-score';
import { BENCH_DISC_CM } from '../src/main/engine/synthetic/grow-plant';
import { inScratch, measured } from '../test/support/command-line';
import { drawnPhotos, type DrawnPhoto } from './drawn-photos';
import { labelledPhotos, type LabelledPhoto } from './labelled-photos';
import { isHeldOutForPods, readRealPhotos, type RealPhoto } from './real-photos';
import { boxMap, branchAngleMaeDeg, doubtAuc, isWrong, podFigures } from './soybean-figures';

export interface AccuracyOptions {
  data?: string;
  part: 'test' | 'validation';
  photos: number;
}

export type Figures = Record<string, number | null>;
const TURNS_DEG = [90, 180, 37];
/** A plant with less doubt and no flag is shown as sure. */
const SURE_BELOW = 0.15;
/** One drawn photo in so many is also drawn with each other kind of base. */
const CUT_SHARE = 5;

function summarise(scores: SkeletonScore[]): Figures {
  const meanOf = (pick: (score: SkeletonScore) => number, decimals: number): number =>
    round(mean(scores.map(pick)), decimals);
  return {
    plants: scores.length,
    nodeF1: meanOf((score) => score.nodeF1, 3),
    linkF1: meanOf((score) => score.linkF1, 3),
    heightErrorPct: meanOf((score) => 100 * score.heightError, 2),
    nodeMae: meanOf((score) => score.nodeCountError, 2),
    branchMae: meanOf((score) => score.branchCountError, 2),
    rightMainStem: scores.filter((score) => score.rightMainStem).length,
  };
}

/** A photo of one plant is scored on the first plant found; with several, each is scored on its best match. */
export function scoreReal(photos: RealPhoto[], ...options: string[]): Figures {
  const reports = measured(...photos.map(({ file }) => file), ...options);
  const scores = photos.flatMap(({ plants }, index) => {
    const { plants: all, flags } = reports[index];
    const found = [...all, { stems: [], doubt: 1 }].slice(0, plants.length === 1 ? 1 : undefined);
    // These photos have no disc, and some show a row.
    const isFlagged = flags.some((flag) => flag !== 'noDisc' && flag !== 'severalPlants');
    return plants.map((truth) =>
      leastBy(
        found.map(({ stems, doubt = 1 }) => ({
          ...scoreSkeleton(stems, truth),
          isSure: !isFlagged && doubt < SURE_BELOW,
        })),
        ({ nodeF1 }) => -nodeF1,
      ),
    );
  });
  const sure = scores.filter(({ isSure }) => isSure);
  return {
    ...summarise(scores),
    ...(options.length === 0 && { sure: sure.length, sureButWrong: sure.filter(isWrong).length }),
    wrongPlantCount: photos.filter(({ plants }, index) => reports[index].plants.length !== plants.length).length,
  };
}

/** The corners that a turn adds are black, sharp's default. */
async function turned(photo: RealPhoto, angleDeg: number, folder: string): Promise<RealPhoto> {
  const file = join(folder, `${photo.name}-${angleDeg}.png`);
  const before = await sharp(photo.file).metadata();
  const after = await sharp(photo.file).rotate(angleDeg).toFile(file);
  const placement = placementThrough(
    [before.width / 2, before.height / 2],
    [after.width / 2, after.height / 2],
    angleDeg,
    1,
  );
  return {
    ...photo,
    file,
    plants: photo.plants.map((stems) => stems.map((stem) => stem.map((node) => placePoint(placement, node)))),
  };
}

async function realFigures(data: string, part: AccuracyOptions['part']): Promise<Record<string, Figures>> {
  const [singles, frames] = (['soybean', 'soybean-frames'] as const).map((set) =>
    readRealPhotos(data, set).filter((photo) => photo.part === part),
  );
  const all = [...singles, ...frames];
  const figures: Record<string, Figures> = { model: scoreReal(all), 'model, one plant a photo': scoreReal(singles) };
  for (const angleDeg of TURNS_DEG) {
    figures[`model, turned ${angleDeg}°`] = await inScratch(async (folder) =>
      scoreReal(await Promise.all(all.map((photo) => turned(photo, angleDeg, folder)))),
    );
  }
  return {
    ...figures,
    'model, published search': scoreReal(all, '--skeleton', 'paper'),
    'own labels': scoreReal(all, '--labels'),
    'own labels, published search': scoreReal(all, '--labels', '--skeleton', 'paper'),
  };
}

export const drawnFigures = async (
  part: AccuracyOptions['part'],
  count: number,
  ...options: string[]
): Promise<Figures> => scoreDrawn(await drawnPhotos(part, count), ...options);

function scoreDrawn(photos: DrawnPhoto[], ...options: string[]): Figures {
  const reports = measured(...photos.map(({ file }) => file), '--disc-cm', String(BENCH_DISC_CM), ...options);
  const scored = reports.map((report, index) => ({ report, truth: photos[index].truth.stems }));
  // A photo with no plant counts as wrong by the whole of the true value. One with no scale gives no length.
  const isScaled = (_: number, index: number): boolean => reports[index].pxPerCm !== null;
  const errors = (
    found: (report: PhotoReport) => number | null | undefined,
    truth: (index: number) => number,
  ): number[] => reports.map((report, index) => Math.abs((found(report) ?? 0) - truth(index)));
  const scaleErrorsPct = errors(
    ({ pxPerCm }) => pxPerCm,
    (index) => photos[index].pxPerCm,
  )
    .map((error, index) => (100 * error) / photos[index].pxPerCm)
    .filter(isScaled);
  const heightErrorsCm = errors(
    ({ plants }) => plants.at(0)?.traits.heightCm,
    (index) => chordLength(photos[index].truth.stems[0]) / photos[index].pxPerCm,
  ).filter(isScaled);
  return {
    ...summarise(
      reports.map(({ plants }, index) => scoreSkeleton(plants.at(0)?.stems ?? [], photos[index].truth.stems)),
    ),
    heightMaeCm: round(mean(heightErrorsCm), 2),
    heightHaeCm: round(Math.max(...heightErrorsCm), 2),
    podMae: round(
      mean(
        errors(
          ({ plants }) => plants.at(0)?.traits.pods,
          (index) => photos[index].truth.pods.length,
        ),
      ),
      2,
    ),
    boxMap: boxMap(scored),
    branchAngleMaeDeg: branchAngleMaeDeg(scored),
    doubtAuc: doubtAuc(scored),
    scaleMeanErrorPct: round(mean(scaleErrorsPct), 3),
    scaleWorstErrorPct: round(Math.max(...scaleErrorsPct), 3),
    noScale: reports.length - scaleErrorsPct.length,
    flagged: reports.filter(({ flags }) => flags.length > 0).length,
  };
}

/** The test photos with boxed pods, or those that training leaves out. */
function podPhotos(data: string, part: AccuracyOptions['part']): LabelledPhoto[] {
  if (part === 'test') return labelledPhotos(data, 'soybean-pods', part);
  const heldOut = readRealPhotos(data, 'soybean').flatMap((photo) => (photo.part === part ? photo.name : []));
  const withSkeleton = readRealPhotos(data, 'soybean').map(({ name }) => name);
  const isLeftOut = (name: string): boolean =>
    withSkeleton.includes(name) ? heldOut.includes(name) : isHeldOutForPods(name);
  return (['train', 'validation'] as const)
    .flatMap((each) => labelledPhotos(data, 'soybean-pods', each))
    .filter(({ file }) => isLeftOut(basename(file, '.jpg')));
}

/** The same drawn plants, cut off as labs do and with their roots on. */
async function cutFigures(part: AccuracyOptions['part'], count: number): Promise<Record<string, Figures>> {
  const figures: Record<string, Figures> = {};
  for (const [name, base] of [
    ['cut within 3 mm of the cotyledon node', 'cut'],
    ['with roots', 'rooted'],
  ] as const) {
    const { plants, heightMaeCm, heightHaeCm, nodeMae, branchMae } = scoreDrawn(await drawnPhotos(part, count, base));
    figures[name] = { plants, heightMaeCm, heightHaeCm, nodeMae, branchMae };
  }
  return figures;
}

export async function accuracy(options: AccuracyOptions): Promise<object> {
  const real = options.data === undefined ? undefined : await realFigures(options.data, options.part);
  console.log(
    real
      ? `Real ${options.part} plants (model-labelled)`
      : 'Real plants are not scored: name their folder with --data or INTERNODE_DATA.',
  );
  if (real) console.table(real);
  const drawn = await drawnFigures(options.part, options.photos);
  console.log(`Drawn ${options.part} bench photos`);
  console.table(drawn);
  const pods = options.data === undefined ? undefined : podFigures(podPhotos(options.data, options.part));
  const cut = await cutFigures(options.part, Math.ceil(options.photos / CUT_SHARE));
  console.table(pods);
  console.table(cut);
  return { real, pods, drawn, cut };
}
