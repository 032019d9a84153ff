import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { median, round } from '#core/numbers';
import { CLI, inScratch } from '../test/support/command-line';
import { drawnPhotos } from './drawn-photos';

const DISTINCT_PHOTOS = 200;
const LARGE_PHOTOS = 40;
/** Loaded before the command. It samples, as the system's own peak would include this benchmark's memory from before the fork. */
const MEMORY_PROBE = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  let peak = 0; const sample = () => (peak = Math.max(peak, process.memoryUsage.rss()));
  if (isMainThread) { setInterval(sample, 20).unref(); process.on('exit', () => console.error('peak', sample())); }`;

/** The whole command, from starting Node to its exit. */
export function timed(
  photos: number,
  ...args: string[]
): { photos: number; seconds: number; msPerPhoto: number; peakMb: number } {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['--import', MEMORY_PROBE, CLI, ...args], {
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const ms = performance.now() - start;
  if (status !== 0) throw new Error(stderr);
  return {
    photos,
    seconds: round(ms / 1000, 2),
    msPerPhoto: round(ms / photos, 1),
    peakMb: round(Number(/peak (\d+)/.exec(stderr)?.[1]) / 1e6, 0),
  };
}

/** A folder of so many drawn photos, as a camera's card. */
export async function writeCard(folder: string, count: number): Promise<string[]> {
  const drawn = await drawnPhotos('test', Math.min(count, DISTINCT_PHOTOS));
  mkdirSync(folder);
  return Array.from({ length: count }, (_, index) => {
    const file = join(folder, `${index}.jpg`);
    // Bytes after a JPEG's end change nothing but its hash, so that a project takes each copy for a new photo.
    writeFileSync(file, Buffer.concat([readFileSync(drawn[index % drawn.length].file), Buffer.from(String(index))]));
    return file;
  });
}

export async function speed({ photos: count }: { photos: number }): Promise<object> {
  const drawn = await drawnPhotos('test', Math.min(count, DISTINCT_PHOTOS));
  const figures = await inScratch(async (folder) => {
    const [card, large, project, out] = ['card', 'large', 'project', 'out.json'].map((name) => join(folder, name));
    mkdirSync(large);
    await writeCard(card, count);
    for (const [index, { file }] of drawn.slice(0, LARGE_PHOTOS).entries())
      await sharp(file)
        .resize(6000)
        .jpeg({ quality: 92 })
        .toFile(join(large, `${index}.jpg`));
    const singles = drawn.slice(0, 5).map(({ file }) => timed(1, 'measure', file, '--disc-cm', '5'));
    return {
      'measure, one photo from a cold start': singles.find(
        ({ seconds }) => seconds === median(singles.map((single) => single.seconds)),
      ),
      measure: timed(count, 'measure', card, '--disc-cm', '5', '--device', 'cpu', '--out', out),
      'measure, 24 megapixels': timed(
        Math.min(LARGE_PHOTOS, drawn.length),
        'measure',
        large,
        '--disc-cm',
        '5',
        '--device',
        'cpu',
        '--out',
        out,
      ),
      import: timed(count, 'import', project, card, '--disc-cm', '5'),
      predict: timed(count, 'predict', project, '--device', 'cpu'),
      'import --predict': timed(count, 'import', join(folder, 'second'), card, '--disc-cm', '5', '--device', 'cpu'),
      'report photos, as xlsx': timed(count, 'report', project, 'photos', '--out', join(folder, 'out.xlsx')),
    };
  });
  console.log(`Drawn 2736x1824 bench photos, on ${availableParallelism()} cores of ${cpus()[0].model}`);
  console.table(figures);
  return figures;
}
