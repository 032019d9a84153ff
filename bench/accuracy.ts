import { join } from 'node:path';
import sharp from 'sharp';
import { chordLength } from '#core/geometry/path';
import { placementThrough, placePoint } from '#core/geometry/placement';
import { leastBy, mean, round } from '#core/numbers';
import type { PhotoReport } from '#core/reports/photo-report';
import { scoreSkeleton, type SkeletonScore } from '#core/scoring/skeleton-score';
import { BENCH_DISC_CM } from '../src/main/engine/synthetic/grow-plant';
import { inScratch, measured } from '../test/support/command-line';
import { drawnPhotos } from './drawn-photos';
import { labelledPhotos } from './labelled-photos';
import { readRealPhotos, type RealPhoto } from './real-photos';
import { boxMap, branchAngleMaeDeg, doubtAuc, podFigures } from './soybean-figures';

export interface AccuracyOptions {
  data?: string;
  part: 'test' | 'validation';
  photos: number;
}

export type Figures = Record<string, number | null>;
const TURNS_DEG = [90, 180, 37];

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
    const found = [...reports[index].plants.map(({ stems }) => stems), []].slice(
      0,
      plants.length === 1 ? 1 : undefined,
    );
    return plants.map((truth) =>
      leastBy(
        found.map((stems) => scoreSkeleton(stems, truth)),
        ({ nodeF1 }) => -nodeF1,
      ),
    );
  });
  return {
    ...summarise(scores),
    doubtAuc:
      options.includes('--labels') || photos.some(({ plants }) => plants.length > 1)
        ? null
        : doubtAuc(photos.map(({ plants }, index) => ({ report: reports[index], truth: plants[0] }))),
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
  const figures: Record<string, Figures> = { model: scoreReal(singles) };
  for (const angleDeg of TURNS_DEG) {
    figures[`model, turned ${angleDeg}°`] = await inScratch(async (folder) =>
      scoreReal(await Promise.all(singles.map((photo) => turned(photo, angleDeg, folder)))),
    );
  }
  return {
    ...figures,
    'model, published search': scoreReal(singles, '--skeleton', 'paper'),
    'model, several plants a photo': scoreReal(frames),
    'model, pods': podFigures(labelledPhotos(data, 'soybean-pods', part)),
    'own labels': scoreReal(singles, '--labels'),
    'own labels, published search': scoreReal(singles, '--labels', '--skeleton', 'paper'),
    'own labels, several plants a photo': scoreReal(frames, '--labels'),
  };
}

export async function drawnFigures(
  part: AccuracyOptions['part'],
  count: number,
  ...options: string[]
): Promise<Figures> {
  const photos = await drawnPhotos(part, count);
  const reports = measured(...photos.map(({ file }) => file), '--disc-cm', String(BENCH_DISC_CM), ...options);
  const scored = reports.map((report, index) => ({ report, truth: photos[index].truth.stems }));
  // A photo with no scale or no plant counts as wrong by the whole of the true value.
  const errors = (
    found: (report: PhotoReport) => number | null | undefined,
    truth: (index: number) => number,
  ): number[] => reports.map((report, index) => Math.abs((found(report) ?? 0) - truth(index)));
  const scaleErrorsPct = errors(
    ({ pxPerCm }) => pxPerCm,
    (index) => photos[index].pxPerCm,
  ).map((error, index) => (100 * error) / photos[index].pxPerCm);
  const heightErrorsCm = errors(
    ({ plants }) => plants.at(0)?.traits.heightCm,
    (index) => chordLength(photos[index].truth.stems[0]) / photos[index].pxPerCm,
  );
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
    flagged: reports.filter(({ flags }) => flags.length > 0).length,
  };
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
  return { real, drawn };
}
