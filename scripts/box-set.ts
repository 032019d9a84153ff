// Lists one box task's real photos for the trainer, as box_photos.py reads them.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLabelFile } from '#core/formats/read-labels';
import type { Point } from '#core/geometry/point';
import { thinned } from '#core/numbers';
import { labelledPhotos, SOURCES, type LabelledPhoto } from '../bench/labelled-photos';
import { drawTrayPhoto } from '../src/main/engine/synthetic/tray-photo';

/** The app keeps only a polygon's box. Its outline lets the trainer turn, paste and paint the object exactly. */
function withOutlines({ file, truth }: LabelledPhoto): object[] {
  const labelme = file.replace(/jpg$/, 'json');
  if (!existsSync(labelme)) return truth;
  const { shapes } = JSON.parse(readFileSync(labelme, 'utf8')) as { shapes: { shape_type: string; points: Point[] }[] };
  return truth.map((box, index) =>
    shapes[index].shape_type === 'polygon' ? { ...box, outline: shapes[index].points } : box,
  );
}

function noisyLines(folder: string): object[] {
  const labelFiles = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.xml')) : [];
  return labelFiles.sort().map((name) => ({
    file: join(folder, name.replace(/xml$/, 'jpg')),
    source: 'noisy',
    boxes: readLabelFile(readFileSync(join(folder, name), 'utf8')).photos[0].shapes,
  }));
}

/** Of each other task's source. A seedling in a tray is no mistake of the field model's, so that gets none. */
const FOREIGN_PHOTOS = 12;

/** Photos in which a task has nothing to find. */
const foreignLines = (dataFolder: string, task: string): object[] =>
  Object.entries(SOURCES)
    .flatMap(([other, sources]) => (other === task || task === 'field' ? [] : sources))
    .filter((source) => existsSync(join(dataFolder, source)))
    .flatMap((source) => thinned(labelledPhotos(dataFolder, source, 'train'), FOREIGN_PHOTOS))
    .map(({ file }) => ({ file, source: 'foreign', boxes: [] }));

const DRAWN_TRAYS = 260;
/** Tests and benchmarks draw theirs from lower seeds. */
const FIRST_SEED = 1_000_000;

async function drawnTrayLines(folder: string): Promise<object[]> {
  const lines = [];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + DRAWN_TRAYS; seed++) {
    const [file, labels] = ['jpg', 'json'].map((extension) => join(folder, `${seed}.${extension}`));
    if (!existsSync(labels)) {
      const { jpeg, boxes } = await drawTrayPhoto(seed);
      writeFileSync(file, jpeg);
      writeFileSync(labels, JSON.stringify(boxes));
    }
    lines.push({ file, source: 'drawn', boxes: JSON.parse(readFileSync(labels, 'utf8')) as object[] });
  }
  return lines;
}

export async function writeBoxSet(
  folder: string,
  dataFolder: string,
  task: string,
  parts: ('train' | 'validation')[],
): Promise<void> {
  mkdirSync(folder, { recursive: true });
  const lines = [
    ...parts.flatMap((part) =>
      SOURCES[task]
        .filter((source) => existsSync(join(dataFolder, source)))
        .flatMap((source) =>
          labelledPhotos(dataFolder, source, part).map((photo) => ({
            file: photo.file,
            source,
            boxes: withOutlines(photo),
          })),
        ),
    ),
    ...(task === 'tray' ? await drawnTrayLines(folder) : []),
    ...foreignLines(dataFolder, task),
    ...noisyLines(join(dataFolder, task, 'train-noisy')),
  ];
  writeFileSync(join(folder, 'index.jsonl'), lines.map((line) => JSON.stringify(line)).join('\n'));
}
