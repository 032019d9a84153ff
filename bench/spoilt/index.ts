// How often a spoilt photo gives a wrong height with no flag, and how often a clean one is flagged.
import { join } from 'node:path';
import { Command, Option } from 'commander';
import type { PhotoReport } from '#core/reports/photo-report';
import { writeWhole } from '../../src/main/engine/files/write-whole';
import { BENCH_DISC_CM } from '../../src/main/engine/synthetic/grow-plant';
import { inScratch, measured } from '../../test/support/command-line';
import { dataOption, type AddBenchmark } from '../benchmark';
import { readRealPhotos } from '../real-photos';
import { cardFigures } from './card';
import { clean, KNOWN_KINDS } from './kinds';
import { LATER_KINDS } from './later-kinds';
import { Scene } from './scene';
import { unfamiliarFigures } from './unfamiliar';

const WRONG = 0.05;
const FIRST_SEED = { test: 0, validation: 100_000 };
/** For each plant that is spoilt, so many are left clean. */
const CLEAN_EACH = 5;
/** These say nothing against a photo with no disc, or against one of a row of plants. */
const HARMLESS = ['noDisc', 'noDiscDiameter', 'severalPlants'];

interface Options {
  data?: string;
  plants: number;
  part: 'test' | 'validation';
}

function tally(photos: PhotoReport[], heightsCm: Map<string, number | null>): Record<string, number> {
  const isWrong = ({ file, plants }: PhotoReport): boolean => {
    const [found, truth] = [plants.at(0)?.traits.heightCm, heightsCm.get(file)];
    return !!found && (!truth || Math.abs(found / truth - 1) > WRONG);
  };
  const unflagged = photos.filter(({ flags }) => flags.length === 0);
  return {
    photos: photos.length,
    flagged: photos.length - unflagged.length,
    'wrong with no flag': unflagged.filter(isWrong).length,
  };
}

/** Each scene is in a folder of its own, so that no neighbour gives its scale away. */
async function drawnFigures(folder: string, { plants, part }: Options): Promise<Record<string, object>> {
  const kinds = Object.entries({ clean, ...KNOWN_KINDS, ...LATER_KINDS });
  const heightsCm = new Map<string, number | null>();
  for (let plant = 0; plant < CLEAN_EACH * plants; plant++) {
    const copy = await Scene.copier(FIRST_SEED[part] + plant);
    for (const [kind, [, spoil]] of (plant < plants ? kinds : kinds.slice(0, 1)).entries()) {
      const [scene, name] = [copy(kind), `${kind}/${plant}/photo.jpg`];
      await writeWhole(join(folder, name), await spoil(scene).jpeg({ quality: 88 }).toBuffer(), { flush: false });
      heightsCm.set(name, scene.heightCm);
    }
  }
  const photos = measured(folder, '--disc-cm', String(BENCH_DISC_CM));
  const ofKinds = (isWanted: (name: string) => boolean): object =>
    tally(
      photos.filter(({ file }) => isWanted(kinds[parseInt(file)][0])),
      heightsCm,
    );
  console.table(Object.fromEntries(kinds.map(([name]) => [name, ofKinds((other) => other === name)])));
  return {
    'Spoilt, of the kinds that the checks were made for': ofKinds((name) => name in KNOWN_KINDS),
    'Spoilt, of later kinds': ofKinds((name) => name in LATER_KINDS),
    'Clean, drawn': ofKinds((name) => name === 'clean'),
  };
}

function realFigures(data: string, part: Options['part']): object {
  const files = readRealPhotos(data, 'soybean').filter((photo) => photo.part === part);
  const flagged = measured(...files.map(({ file }) => file)).filter(({ flags }) =>
    flags.some((flag) => !HARMLESS.includes(flag)),
  );
  for (const { file, flags } of flagged) console.log(file, flags.join(' '));
  return { photos: files.length, flagged: flagged.length };
}

async function spoilt(options: Options): Promise<object> {
  const { data, part } = options;
  const figures = {
    ...(await inScratch((folder) => drawnFigures(folder, options))),
    ...(data && { Real: realFigures(data, part) }),
  };
  console.table(figures);
  return figures;
}

export function addTrustBenchmarks(benchmark: AddBenchmark): void {
  const part = (): Option => new Option('--part <part>').choices(['test', 'validation']).default('test');
  benchmark(
    new Command('spoilt')
      .addOption(dataOption())
      .addOption(part())
      .option('--plants <count>', 'for each kind', Number, 21),
    spoilt,
  );
  benchmark(new Command('card').option('--plants <count>', 'for each size and tilt', Number, 6), cardFigures);
  benchmark(new Command('unfamiliar').addOption(dataOption()).addOption(part()), unfamiliarFigures);
}
