import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import sharp from 'sharp';
import { round, sum } from '#core/numbers';
import type { Report } from '#core/reports/photo-report';
import { CLI, inScratch, measured } from '../test/support/command-line';
import { labelledPhotos } from './labelled-photos';

/** How far the tiles' grid is moved, in the photo's pixels. The odd ones also move the network's own grid. */
const SHIFTS_PX = [256, 512, 768, 37, 333, 901];
const GREY = { r: 114, g: 114, b: 114 };

/** Runs the command line in a process that reports its own peak memory, workers included. */
function withPeakMemory(...args: string[]): { count: number; seconds: number; peakMegabytes: number } {
  const program = `import { isMainThread } from 'node:worker_threads';
    if (isMainThread) process.on('exit', () => console.log(process.resourceUsage().maxRSS));`;
  const began = performance.now();
  const [report, kilobytes] = execFileSync(
    process.execPath,
    ['--import', `data:text/javascript,${program}`, CLI, ...args],
    {
      encoding: 'utf8',
      maxBuffer: 1e9,
      stdio: 'pipe',
    },
  ).split('\n');
  return {
    count: (JSON.parse(report) as Report).photos[0].detections.length,
    seconds: round((performance.now() - began) / 1000, 1),
    peakMegabytes: Math.round((Number(kilobytes) * 1024) / 1e6),
  };
}

/** The field model learned from photos of a few plants. Its test photos, side by side, stand in for a whole plot. */
async function fieldPlot(data: string, folder: string): Promise<object> {
  const photos = labelledPhotos(data, 'field', 'test').map(({ file }) => file);
  const plot = join(folder, 'plot.png');
  await sharp(photos, { join: { across: 4 } }).toFile(plot);
  const [together, ...apart] = measured(plot, ...photos, '--task', 'field').map(
    ({ detections }) => detections.filter(({ label }) => label === 'crop').length,
  );
  const figures = { beetsInOneFrame: together, beetsPhotoByPhoto: sum(apart) };
  console.table(figures);
  return figures;
}

export async function largeFrames({ data, model }: { data?: string; model?: string }): Promise<object> {
  if (data === undefined) {
    console.log('Large frames are not tried: name the real photos with --data or INTERNODE_DATA.');
    return {};
  }
  const frame = join(data, 'tassel', 'whole-frame.jpg');
  const options = ['--task', 'tassel', ...(model ? ['--model', model] : [])];
  return inScratch(async (folder) => {
    const shifted = SHIFTS_PX.map((shift) => join(folder, `${shift}.png`));
    // A grey margin above and to the left moves every seam and leaves every pixel as it was.
    for (const [index, shift] of SHIFTS_PX.entries())
      await sharp(frame)
        .extend({ left: shift, top: shift, background: GREY })
        .png({ compressionLevel: 0 })
        .toFile(shifted[index]);
    const [count, ...counts] = measured(frame, ...shifted, ...options).map(({ detections }) => detections.length);
    const movesPct = counts.map((other) => round(100 * (other / count - 1), 2));
    console.log(`The whole real frame has ${count} tassels. With the tiles shifted:`);
    console.table(SHIFTS_PX.map((shiftPx, index) => ({ shiftPx, count: counts[index], movePct: movesPct[index] })));

    const huge = join(folder, 'huge.jpg');
    await sharp(frame).extend({ right: 8000, bottom: 6000, extendWith: 'repeat' }).jpeg({ quality: 92 }).toFile(huge);
    const frames = {
      '12 megapixels': withPeakMemory('measure', frame, ...options),
      '108 megapixels, the same nine times': withPeakMemory('measure', huge, ...options),
    };
    console.table(frames);
    return { count, worstMovePct: Math.max(...movesPct.map(Math.abs)), frames, field: await fieldPlot(data, folder) };
  });
}
