// Writes the folder that models/trainer learns from: drawn scenes, and an index of them and of the real photos.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readRealPhotos } from '../bench/real-photos';
import type { PhotoLabels } from '../src/core/formats/label-file';
import { parseRoLabelImg } from '../src/core/formats/rolabelimg';
import { boxAround, type Box } from '../src/core/geometry/box';
import { headingDeg, type Point } from '../src/core/geometry/point';
import { drawCloseScene, drawWideScene, type TrainingScene } from '../src/main/engine/drawn/training-scene';

/** One line of index.jsonl, as models/trainer/samples.py reads it. Null means "not labelled", not "none". */
interface Sample {
  file: string;
  source: 'close' | 'wide' | 'real' | 'real-pods';
  /** The extent of one plant's nodes, `w` pointing from base to tip. */
  view: Box | null;
  plants: Point[][][] | null;
  pods: Box[] | null;
}

/** The benchmarks and the sample draw with seeds below these. */
const DRAWN = [
  { source: 'close', draw: drawCloseScene, firstSeed: 1_000_000, share: 1 },
  { source: 'wide', draw: drawWideScene, firstSeed: 2_000_000, share: 0.25 },
] as const;
const DRAWN_AT_ONCE = 4;

const viewOf = (stems: Point[][]): Box =>
  boxAround(stems.flat(), headingDeg(stems[0][0], stems[0][stems[0].length - 1]));

function realSamples(dataFolder: string): Sample[] {
  const podFolder = join(dataFolder, 'soybean-pods', 'train');
  const podLabels = new Map<string, PhotoLabels>();
  for (const file of readdirSync(podFolder).filter((name) => name.endsWith('.xml'))) {
    podLabels.set(file.slice(0, -4), parseRoLabelImg(readFileSync(join(podFolder, file), 'utf8')));
  }
  const samples: Sample[] = [];
  for (const { name, file, part, plants } of [
    ...readRealPhotos(dataFolder, 'soybean'),
    ...readRealPhotos(dataFolder, 'soybean-frames'),
  ]) {
    const pods = podLabels.get(name)?.shapes ?? null;
    podLabels.delete(name);
    if (part === 'train')
      samples.push(...plants.map((stems): Sample => ({ file, source: 'real', view: viewOf(stems), plants, pods })));
  }
  for (const [name, { size, shapes }] of podLabels) {
    if (!size) continue;
    // These photos are upright crops of one plant, its roots in the lowest quarter.
    const view = {
      cx: size.width / 2,
      cy: size.height * 0.42,
      w: size.height * 0.7,
      h: size.width * 0.4,
      angleDeg: -90,
    };
    samples.push({ file: join(podFolder, `${name}.jpg`), source: 'real-pods', view, plants: null, pods: shapes });
  }
  return samples;
}

export async function writeTrainingSet(folder: string, scenes: number, dataFolder?: string): Promise<void> {
  const index = join(folder, 'index.jsonl');
  if (existsSync(index)) return;
  mkdirSync(folder, { recursive: true });
  const samples = dataFolder ? realSamples(resolve(dataFolder)) : [];
  const keep = (source: Sample['source'], seed: number, { jpeg, plants }: TrainingScene): Sample => {
    const file = `${seed}.jpg`;
    writeFileSync(join(folder, file), jpeg);
    const view = source === 'close' ? viewOf(plants[0].stems) : null;
    return {
      file,
      source,
      view,
      plants: plants.map((plant) => plant.stems),
      pods: plants.flatMap((plant) => plant.pods),
    };
  };
  for (const { source, draw, firstSeed, share } of DRAWN) {
    for (let done = 0; done < scenes * share; done += DRAWN_AT_ONCE) {
      const seeds = Array.from({ length: DRAWN_AT_ONCE }, (_, offset) => firstSeed + done + offset);
      samples.push(...(await Promise.all(seeds.map(async (seed) => keep(source, seed, await draw(seed))))));
      if (done % 500 === 0) console.error(`Drawing ${source} scenes: ${done} of ${scenes * share}`);
    }
  }
  const rounded = (_: string, value: unknown): unknown =>
    typeof value === 'number' ? Math.round(value * 100) / 100 : value;
  writeFileSync(index, samples.map((sample) => JSON.stringify(sample, rounded)).join('\n'));
}
