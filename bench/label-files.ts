import { cpSync, existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { needsClassList, readLabelFile } from '#core/formats/read-labels';
import type { CountResult } from '#core/photo-result';
import { Random } from '#core/random';
import type { Report } from '#core/reports/photo-report';
import { COLOURS } from '#core/review/classes';
import { NO_MARKS } from '#core/scale/marks';
import { taskOf } from '#core/tasks/definitions';
import { baseName, findFiles } from '../src/main/engine/files/find-files';
import { readLabelText } from '../src/main/engine/files/labels/label-text';
import { writeOverlay } from '../src/main/engine/vision/overlay';
import { PhotoFile } from '../src/main/engine/vision/photo-file';
import { inScratch, internode } from '../test/support/command-line';

/** For the formats that state no size. */
const BLANK = { width: 2000, height: 2000 };

/** Gives each label file that came without its photo a blank one, and counts the shapes in them all. */
async function completeWithBlanks(folder: string): Promise<{ files: number; shapes: number }> {
  const { labels, photos } = await findFiles([folder], true);
  const random = new Random(1);
  let shapes = 0;
  for (const { path } of labels) {
    const text = await readLabelText(path);
    for (const { name, size = BLANK, shapes: own } of readLabelFile(text, { size: BLANK }).photos) {
      shapes += own.length;
      if (photos.some((photo) => baseName(photo.path) === baseName(path))) continue;
      const background = { r: random.integer(0, 255), g: random.integer(0, 255), b: random.integer(0, 255) };
      await sharp({ create: { ...size, channels: 3, background } })
        .jpeg()
        .toFile(join(dirname(path), needsClassList(text) || !name ? `${baseName(path)}.jpg` : name));
    }
  }
  return { files: labels.length, shapes };
}

/** Imports each folder of label files as other tools wrote them, through the built command. */
export async function labelFiles({ data, overlays }: { data?: string; overlays?: string }): Promise<object> {
  const source = join(data ?? '', 'formats');
  if (!data || !existsSync(source)) return (console.log('label-files: skipped, as --data was not given.'), {});
  const rows = await inScratch(async (scratch) => {
    const found = [];
    for (const tool of readdirSync(source).filter((name) => name !== 'exif')) {
      const [folder, project] = [join(scratch, tool), join(scratch, `${tool} project`)];
      cpSync(join(source, tool), folder, { recursive: true });
      const { files, shapes } = await completeWithBlanks(folder);
      internode('import', project, folder, '--task', 'custom');
      const { photos } = JSON.parse(internode('report', project, 'photos', '--source', 'current')) as Report;
      found.push({ tool, files, shapes, imported: photos.flatMap(({ detections }) => detections).length });
      for (const { file, width, height, detections } of overlays ? photos : []) {
        const result: CountResult = { kind: 'count', width, height, detections, marks: NO_MARKS, flags: [] };
        await writeOverlay(
          await PhotoFile.read(join(folder, file)),
          result,
          {
            ...taskOf('custom'),
            classes: Object.fromEntries(detections.map(({ label }) => [label, COLOURS.vermilion])),
          },
          join(overlays ?? '', tool, `${baseName(file)}.jpg`),
        );
      }
    }
    return found;
  });
  console.table(rows);
  if (rows.some(({ shapes, imported }) => shapes !== imported)) process.exitCode = 1;
  return { rows };
}
