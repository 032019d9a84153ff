import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { BRANCH, NODE, POD, type Detection } from '#core/detection';
import { writeCocoForCvat } from '#core/formats/coco';
import type { FormatName, NamedLabels } from '#core/formats/label-file';
import { stemBox } from '#core/geometry/box';
import { placePoint } from '#core/geometry/placement';
import { round, sum } from '#core/numbers';
import { Random } from '#core/random';
import { Project } from '../src/main/engine/store/project';
import { sizeCounts } from '../src/main/engine/store/results';
import { benchHabit, growPlant } from '../src/main/engine/synthetic/grow-plant';
import { inScratch, internode } from '../test/support/command-line';

const BOXES = 50;
/** Small, so that the time is the labels' and not the pictures'. */
const SIZE = { width: 320, height: 240 };

function shapesOf(random: Random, isPlant: boolean): Detection[] {
  const placement = { origin: [40, 120] as const, angleDeg: 0, gain: 2 };
  const grown = isPlant ? growPlant(random, benchHabit(random)).stems : [];
  const stems = grown.map(({ path }) => path.map((node) => placePoint(placement, node)));
  const plant = [
    ...stems.map((stem) => ({ label: BRANCH, ...stemBox(stem, stems[0]) })),
    ...stems
      .flatMap((stem, index) => stem.slice(Math.sign(index)))
      .map(([cx, cy]) => ({ label: NODE, cx, cy, w: 3, h: 3, angleDeg: 0 })),
  ];
  const pods = Array.from({ length: BOXES }, () => ({
    label: POD,
    cx: random.between(20, 300),
    cy: random.between(20, 220),
    w: random.between(10, 30),
    h: random.between(4, 10),
    angleDeg: random.between(0, 180),
  }));
  return [...plant, ...pods].slice(0, BOXES);
}

async function writeSet(folder: string, count: number, isPlant: boolean): Promise<void> {
  mkdirSync(join(folder, 'photos'));
  const random = new Random(1);
  const photos: NamedLabels[] = [];
  for (let index = 0; index < count; index++) {
    const name = `${index}.jpg`;
    const blotches = Uint8Array.from({ length: 8 * 6 * 3 }, () => random.integer(0, 120));
    await sharp(blotches, { raw: { width: 8, height: 6, channels: 3 } })
      .resize(SIZE)
      .toFile(join(folder, 'photos', name));
    photos.push({ name, size: SIZE, shapes: shapesOf(random, isPlant) });
  }
  writeFileSync(join(folder, 'labels.json'), writeCocoForCvat(photos, [NODE, BRANCH, POD], {}));
}

function seconds(...args: string[]): number {
  const start = performance.now();
  internode(...args);
  return round((performance.now() - start) / 1000, 1);
}

function labelsIn(folder: string): number | undefined {
  const { db } = Project.open(folder);
  const count = sum([...sizeCounts(db).values()].flat().flatMap(([, ...sizes]) => sizes));
  db.close();
  return count;
}

/** Whole commands, from start to exit. An export includes its photos; an import is of labels for photos that are in. */
export async function labelSpeed(options: {
  photos: number;
  formats: FormatName[];
  soybean?: boolean;
}): Promise<object> {
  return inScratch(async (scratch) => {
    const [bare, full, copy, out] = ['bare', 'full', 'copy', 'out'].map((name) => join(scratch, name));
    await writeSet(scratch, options.photos, options.soybean ?? false);
    const photosS = seconds('import', bare, join(scratch, 'photos'), '--task', options.soybean ? 'soybean' : 'custom');
    cpSync(bare, full, { recursive: true });
    internode('import', full, join(scratch, 'labels.json'));
    const rows = options.formats.map((format) => {
      const exportS = seconds('export', full, '--format', format, '--out', out);
      for (const name of readdirSync(out, { recursive: true, encoding: 'utf8' }))
        if (name.endsWith('.jpg')) rmSync(join(out, name));
      cpSync(bare, copy, { recursive: true });
      const row = { format, exportS, importS: seconds('import', copy, out), labels: labelsIn(copy) };
      for (const folder of [copy, out]) rmSync(folder, { recursive: true });
      return row;
    });
    const firstSplitS = seconds('export', full, '--format', options.formats[0], '--split', '7:2:1', '--out', out);
    console.table(rows);
    console.log(`Importing the photos: ${photosS} s. The first export with a split: ${firstSplitS} s.`);
    return { ...Object.fromEntries(rows.map(({ format, ...row }) => [format, row])), photosS, firstSplitS };
  });
}
