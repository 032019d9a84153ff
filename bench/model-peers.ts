import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import type { Detection } from '#core/detection';
import { cornersOf } from '#core/geometry/box';
import { distance } from '#core/geometry/point';
import { round, sum } from '#core/numbers';
import { Random } from '#core/random';
import { detectionReportOf, type ReportedPhoto, type SizeClass } from '#core/reports/detection-report';
import { matchBoxes, scoreOf } from '#core/scoring/match-boxes';
import { TRAINER_FOLDER } from '../src/main/engine/files/installation';
import { drawWideScene } from '../src/main/engine/synthetic/training-scene';
import { inScratch, measured } from '../test/support/command-line';

/** Of each drawn photo: the exported models' own, and three that must be resized and padded. */
const SIZES = [
  [320, 320],
  [1000, 667],
  [481, 803],
  [200, 150],
];
const CLASSES = ['a', 'b', 'c'];

export function askPeer<Line>(python: string, script: string, folder: string, ...args: string[]): Line[] {
  const env = { ...process.env, YOLO_OFFLINE: 'true', YOLO_AUTOINSTALL: 'false', YOLO_CONFIG_DIR: folder };
  return execFileSync(python, [join(TRAINER_FOLDER, 'benchmarks', script), ...args], {
    cwd: folder,
    env,
    encoding: 'utf8',
    maxBuffer: 1e9,
    stdio: 'pipe',
  })
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line) as Line);
}

/** The furthest that a corner of one lies from the other's nearest. */
const apartPx = (a: Detection, b: Detection): number =>
  Math.max(...cornersOf(a).map((corner) => Math.min(...cornersOf(b).map((other) => distance(corner, other)))));

async function sameBoxes(python: string, folder: string): Promise<object> {
  const photos = SIZES.map((_, index) => join(folder, `${index}.png`));
  for (const [index, [width, height]] of SIZES.entries())
    await sharp((await drawWideScene(index)).jpeg)
      .resize(width, height)
      .toFile(photos[index]);
  const exports = askPeer<{ name: string; file: string; found: Detection[][] }>(
    python,
    'ultralytics_boxes.py',
    folder,
    folder,
    ...photos,
  );
  const rows = exports.map(({ name, file, found: all }) => {
    // Ultralytics keeps a box that lies wholly in the padding, clipped to nothing.
    const found = all.map((boxes) => boxes.filter(({ w, h }) => w * h > 0));
    const ours = measured(...photos, '--task', 'custom', '--model', file).map(({ detections }) => detections);
    const pairs = ours.flatMap((boxes, index) =>
      matchBoxes({ found: boxes, truth: found[index] }, 0.95).found.flatMap(({ box, partner }) =>
        partner ? { box, partner } : [],
      ),
    );
    const figures = {
      theirs: sum(found.map((boxes) => boxes.length)),
      ours: sum(ours.map((boxes) => boxes.length)),
      same: pairs.length,
      worstCornerPx: round(Math.max(...pairs.map(({ box, partner }) => apartPx(box, partner))), 2),
      worstScore: round(Math.max(...pairs.map(({ box, partner }) => Math.abs(scoreOf(box) - scoreOf(partner)))), 4),
    };
    return [name, figures] as const;
  });
  console.log('Boxes from Ultralytics and from us, with its exported files (untrained weights, drawn photos)');
  console.table(Object.fromEntries(rows));
  return Object.fromEntries(rows);
}

/** Crowded boxes of every size class, found loosely, some twice, some not at all, with scores that often tie. */
function randomPhoto(index: number): ReportedPhoto {
  const random = new Random(index);
  const anyBox = (): Detection => {
    const side = Math.exp(random.between(2.3, 5.3));
    const [cx, cy, w, h] = [random.between(0, 600), random.between(0, 600), side, side * random.between(0.5, 2)];
    return { label: random.pick(CLASSES), cx, cy, w, h, angleDeg: 0 };
  };
  const sighted = (box: Detection): Detection => ({
    ...box,
    cx: box.cx + random.normal(0, 0.07 * box.w),
    h: box.h * random.between(0.8, 1.25),
    score: round(random.next(), 2),
  });
  const truth = Array.from({ length: random.integer(0, 120) }, anyBox);
  const seen = [...truth, ...truth.slice(0, 10), ...Array.from({ length: 15 }, anyBox)].filter(() =>
    random.chance(0.9),
  );
  return { id: '', name: '', tags: [], truth, found: seen.map(sighted) };
}

function sameAp(python: string, folder: string): object {
  const photos = Array.from({ length: 40 }, (_, index) => randomPhoto(index));
  const inCoco = (side: 'found' | 'truth'): object[] =>
    photos
      .flatMap((photo, image) =>
        photo[side].map(({ label, score, cx, cy, w, h }) => ({
          image_id: image,
          category_id: CLASSES.indexOf(label),
          bbox: [cx - w / 2, cy - h / 2, w, h],
          area: w * h,
          iscrowd: 0,
          score,
        })),
      )
      .map((box, index) => ({ ...box, id: index + 1 }));
  const [images, categories] = [photos, CLASSES].map((list) => list.map((_, id) => ({ id })));
  writeFileSync(
    join(folder, 'truth.json'),
    JSON.stringify({ info: {}, images, categories, annotations: inCoco('truth') }),
  );
  writeFileSync(join(folder, 'found.json'), JSON.stringify(inCoco('found')));
  const theirs = askPeer<{ iou: number; size: SizeClass | 'all'; map: number }>(
    python,
    'coco_ap.py',
    folder,
    'truth.json',
    'found.json',
  );
  const reports = new Map(
    [...new Set(theirs.map(({ iou }) => iou))].map((iou) => [iou, detectionReportOf(photos, iou, 0)]),
  );
  const differences = theirs.map(({ iou, size, map }) =>
    Math.abs(((size === 'all' ? reports.get(iou) : reports.get(iou)?.bySize[size])?.map ?? Infinity) - map),
  );
  const figures = {
    trueBoxes: inCoco('truth').length,
    figuresCompared: theirs.length,
    theirMap50: theirs[0].map,
    worstDifference: Math.max(...differences),
  };
  console.log('mAP from pycocotools and from us, at IoU 0.5 to 0.95 and in each size class (random upright boxes)');
  console.table(figures);
  return figures;
}

export async function modelPeers({ python }: { python?: string }): Promise<object> {
  if (python === undefined) {
    console.log('Models are not checked against peers: name a Python with Ultralytics and pycocotools with --python.');
    return {};
  }
  return inScratch(async (folder) => ({ ap: sameAp(python, folder), boxes: await sameBoxes(python, folder) }));
}
