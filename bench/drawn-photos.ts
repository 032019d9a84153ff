import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pMap from 'p-map';
import { Random } from '#core/random';
import { drawBenchPhoto, type BenchPhoto } from '../src/main/engine/synthetic/bench-photo';
import { benchHabit, growPlant } from '../src/main/engine/synthetic/grow-plant';
import { CACHE } from '../test/support/command-line';

export type DrawnPhoto = Omit<BenchPhoto, 'jpeg'> & { file: string };

/** Costs and thresholds are chosen on the validation seeds. Training uses neither. */
const FIRST_SEED = { test: 0, validation: 100_000 };
const BASES = { cut: {}, rooted: { rooted: true, stubCm: undefined } };
const ROOT = join(import.meta.dirname, '..');

/** Named after the generator's code, so that a changed generator draws afresh. */
function cacheFolder(): string {
  const generator = join(ROOT, 'src', 'main', 'engine', 'synthetic');
  const hash = readdirSync(generator).reduce(
    (sum, file) => sum.update(readFileSync(join(generator, file))),
    createHash('sha256'),
  );
  return join(CACHE, hash.digest('hex').slice(0, 8));
}

export function drawnPhotos(
  part: keyof typeof FIRST_SEED,
  count: number,
  base?: keyof typeof BASES,
): Promise<DrawnPhoto[]> {
  const folder = cacheFolder();
  mkdirSync(folder, { recursive: true });
  const draw = async (seed: number): Promise<DrawnPhoto> => {
    const [file, truthFile] = ['jpg', 'json'].map((extension) => join(folder, `${seed}${base ?? ''}.${extension}`));
    if (!existsSync(truthFile)) {
      const random = new Random(seed);
      const plant =
        base && growPlant(random, { ...benchHabit(random), stubCm: random.between(0, 0.3), ...BASES[base] });
      const { jpeg, ...facts } = await drawBenchPhoto(seed, { plant });
      writeFileSync(file, jpeg);
      writeFileSync(truthFile, JSON.stringify(facts));
    }
    return { file, ...(JSON.parse(readFileSync(truthFile, 'utf8')) as Omit<BenchPhoto, 'jpeg'>) };
  };
  return pMap(
    Array.from({ length: count }, (_, index) => FIRST_SEED[part] + index),
    draw,
    { concurrency: 2 },
  );
}
