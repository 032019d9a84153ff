import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import pMap from 'p-map';
import sharp from 'sharp';
import { writeRoLabelImg } from '#core/formats/rolabelimg';
import { round } from '#core/numbers';
import { drawSamples } from '../src/main/engine/use-cases/training/drawn-samples';
import { PhotoFile } from '../src/main/engine/vision/photo-file';
import { PhotoPixels } from '../src/main/engine/vision/photo-pixels';
import { CACHE, inScratch, internode } from '../test/support/command-line';
import type { Figures } from './accuracy';
import { askPeer } from './model-peers';
import { readRealPhotos } from './real-photos';
import { shapesOf } from './soybean-figures';
import { timed, writeCard } from './speed';

export interface SoybeanPeerOptions {
  data?: string;
  python?: string;
  minutes: number;
  photos: number;
}

/** It is trained at the first. */
const SIDES = [640, 1024, 1280];
const DRAWN_SCENES = 250;
const TIMED_PHOTOS = 40;

/** The real training photos and some of the drawn training scenes, with nodes and stems as boxes. */
async function writeLabelled(folder: string, data: string): Promise<void> {
  mkdirSync(folder);
  const real = (['soybean', 'soybean-frames'] as const).flatMap((set) => readRealPhotos(data, set));
  const photos = real.filter(({ part }) => part === 'train');
  for (const { file } of photos) cpSync(file, join(folder, basename(file)));
  const drawn = await drawSamples(folder, 'close', DRAWN_SCENES);
  for (const { file, plants } of [...photos, ...drawn]) {
    const name = basename(file);
    const labels = { name, size: await sharp(join(folder, name)).metadata(), shapes: (plants ?? []).flatMap(shapesOf) };
    writeFileSync(join(folder, `${basename(file, '.jpg')}.xml`), writeRoLabelImg(labels, [], {}));
  }
}

async function trainedPeer(data: string, python: string, minutes: number): Promise<string> {
  const weights = join(CACHE, 'peers', `soybean-${minutes}`);
  if (!existsSync(weights))
    await inScratch(async (folder) => {
      const [photos, project, dataset] = ['photos', 'project', 'dataset'].map((name) => join(folder, name));
      await writeLabelled(photos, data);
      internode('import', project, photos);
      internode('export', project, '--format', 'yolo-obb', '--out', dataset);
      askPeer(python, 'train_yolo11n.py', folder, dataset, `${minutes}`, ...SIDES.map(String), '--obb');
      cpSync(join(folder, 'peer', 'weights'), weights, { recursive: true });
    });
  return weights;
}

/** As the pipeline decodes, on every core. */
async function decodingMs(files: string[]): Promise<number> {
  const began = performance.now();
  const decode = async (file: string): Promise<void> => void (await PhotoPixels.decode(await PhotoFile.read(file)));
  await pMap(files, decode, { concurrency: availableParallelism() });
  return (performance.now() - began) / files.length;
}

/** Ultralytics' YOLO11n-OBB beside the whole of our job. Our time includes starting up, and the peer's does not. */
export async function soybeanPeer({ data, python, minutes, photos }: SoybeanPeerOptions): Promise<object> {
  if (data === undefined || python === undefined) {
    console.log(
      'YOLO11n-OBB is not run: name the real photos with --data, and a Python with Ultralytics with --python.',
    );
    return {};
  }
  const weights = await trainedPeer(data, python, minutes);
  return inScratch(async (folder) => {
    const [card, fewer, project] = ['card', 'fewer', 'project'].map((name) => join(folder, name));
    const files = await writeCard(card, photos);
    await writeCard(fewer, TIMED_PHOTOS);
    const ours = timed(photos, 'import', project, card, '--disc-cm', '5', '--predict', '--device', 'cpu').msPerPhoto;
    const figures: Record<string, Figures> = {
      'decoding alone': { ms: round(await decodingMs(files), 1) },
      'ours, from file to the store': { ms: ours },
    };
    for (const side of SIDES) {
      const model = join(weights, `${side}.onnx`);
      const [ms, onnxMs] = [join(weights, 'last.pt'), model].map(
        (file) => askPeer<{ msPerPhoto: number }>(python, 'time_yolo.py', folder, file, `${side}`, fewer)[0].msPerPhoto,
      );
      figures[`YOLO11n-OBB at ${side}`] = {
        ms: round(ms, 1),
        timesOurs: round(ms / ours, 2),
        onnxMs: round(onnxMs, 1),
        onnxTimesOurs: round(onnxMs / ours, 2),
      };
    }
    console.log(`A photo's time on drawn 2736x1824 JPEGs, on ${availableParallelism()} cores`);
    console.table(figures);
    return figures;
  });
}
