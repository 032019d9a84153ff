// Lists one box task's real photos for the trainer, as box_photos.py reads them.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLabelFile } from '#core/formats/read-labels';
import type { Point } from '#core/geometry/point';
import { labelledPhotos, type LabelledPhoto } from '../bench/labelled-photos';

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

export function writeBoxSet(folder: string, dataFolder: string, task: string, parts: ('train' | 'validation')[]): void {
  const lines = [
    ...parts
      .flatMap((part) => labelledPhotos(dataFolder, task, part))
      .map((photo) => ({ file: photo.file, source: 'real', boxes: withOutlines(photo) })),
    ...noisyLines(join(dataFolder, task, 'train-noisy')),
  ];
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'index.jsonl'), lines.map((line) => JSON.stringify(line)).join('\n'));
}
