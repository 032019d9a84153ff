// Teach, through the command line, from five real photos and nothing else.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { group } from 'd3-array';
import { parse, stringify } from 'yaml';
import { writeRoLabelImg } from '#core/formats/rolabelimg';
import { round, thinned } from '#core/numbers';
import { TEACHING_IOU, TEACHING_PHOTOS } from '#core/teach/teaching';
import { prepareModel } from '../src/main/engine/vision/inference/prepare-model';
import { PhotoFile } from '../src/main/engine/vision/photo-file';
import { inScratch, internode } from '../test/support/command-line';
import { Bench } from './detectors';
import { labelledPhotos, type LabelledPhoto } from './labelled-photos';
import { askPeer } from './model-peers';
import type { SplitName } from './real-photos';

export interface TeachOptions {
  data?: string;
  part: SplitName;
  /** One with Ultralytics, for the peer. */
  python?: string;
}

/** A project of the task `custom`, with these photos accepted. */
export async function labelledProject(folder: string, photos: readonly LabelledPhoto[]): Promise<string> {
  const [card, project] = [join(folder, 'card'), join(folder, 'project')];
  mkdirSync(card);
  for (const { file, truth } of photos) {
    const [name, { width, height }] = [basename(file), await PhotoFile.read(file)];
    copyFileSync(file, join(card, name));
    writeFileSync(
      join(card, name.replace(/jpg$/, 'xml')),
      writeRoLabelImg({ name, size: { width, height }, shapes: truth }, [], {}),
    );
  }
  internode('import', project, card, '--task', 'custom');
  return project;
}

async function scored(model: string, photos: LabelledPhoto[], seconds: number): Promise<object> {
  const bench = new Bench('custom', await prepareModel(model, 'custom'));
  const { classes, map } = bench.score(await bench.compare(photos), TEACHING_IOU);
  const apOf = (labels: string[]): number | undefined =>
    classes.find(({ label }) => labels.includes(label))?.ap ?? undefined;
  return {
    'AP, crop or tassel': apOf(['crop', 'tassel']),
    weedAp: apOf(['weed']),
    map,
    timeS: round(seconds, 0),
    photoMs: Math.round(await bench.medianMs(photos)),
  };
}

const PEER = { side: 640, coreMinutes: 2 };

/** A minute of two cores, on the same five photos. */
function trainPeer(python: string, project: string, folder: string): string {
  const dataset = join(folder, 'dataset');
  internode('export', project, '--format', 'yolo', '--split', '1:0:0', '--out', dataset);
  // It insists on validation photos, though it is told not to use them.
  writeFileSync(
    join(dataset, 'data.yaml'),
    stringify({ ...parse(readFileSync(join(dataset, 'data.yaml'), 'utf8')), val: 'images/train' }),
  );
  askPeer(python, 'train_yolo11n.py', folder, dataset, `${PEER.coreMinutes}`, `${PEER.side}`);
  return join(folder, 'peer', 'weights', `${PEER.side}.onnx`);
}

function casesOf(data: string, part: SplitName): [name: string, lessons: LabelledPhoto[], photos: LabelledPhoto[]][] {
  const five = (photos: LabelledPhoto[]): LabelledPhoto[] =>
    thinned(
      photos.filter(({ truth }) => truth.length > 0),
      TEACHING_PHOTOS.fewest,
    );
  const videos = group(labelledPhotos(data, 'field-soy', part), ({ file }) => basename(file).split('_')[0]);
  return [
    ...[...videos].map(([name, photos]): [string, LabelledPhoto[], LabelledPhoto[]] => [
      `field-soy ${name}`,
      five(photos),
      photos.filter((photo) => !five(photos).includes(photo)),
    ]),
    ['tassel', five(labelledPhotos(data, 'tassel', 'train')), labelledPhotos(data, 'tassel', part)],
  ];
}

export async function teachFigures({ data, part, python }: TeachOptions): Promise<object> {
  const figures: Record<string, object> = {};
  for (const [name, lessons, photos] of data === undefined ? [] : casesOf(data, part))
    await inScratch(async (folder) => {
      const project = await labelledProject(folder, lessons);
      const began = performance.now();
      const { file } = JSON.parse(internode('teach', project)) as { file: string };
      figures[`${name}, Teach`] = await scored(file, photos, (performance.now() - began) / 1000);
      if (python) figures[`${name}, YOLO11n`] = await scored(trainPeer(python, project, folder), photos, 60);
    });
  console.table(figures);
  return figures;
}
