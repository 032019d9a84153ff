import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '#core/numbers';
import { inScratch, internode } from '../test/support/command-line';

/** One epoch from scratch. It ends by printing what its own loaders kept of each part. */
const TRAIN = `
import json, sys
from ultralytics import YOLO
from ultralytics.data import utils
utils.check_font = lambda *_: None
model = YOLO(sys.argv[1])
model.train(data=sys.argv[2], project=sys.argv[3], epochs=1, imgsz=96, batch=8, workers=0, device="cpu",
            pretrained=False, amp=False, plots=False, verbose=False)
trainer = model.trainer
test = trainer.build_dataset(trainer.data["test"], mode="val", batch=8)
parts = {"train": trainer.train_loader.dataset, "test": test, "validation": trainer.test_loader.dataset}
print("\\n" + json.dumps({name: [len(part.labels), sum(len(each["cls"]) for each in part.labels)] for name, part in parts.items()}))
`;

const NETWORKS = { yolo: 'yolo11n.yaml', 'yolo-obb': 'yolo11n-obb.yaml' };

/** Ultralytics trains on our exports, with boxes over the edge, augmented copies and Chinese names, and must drop nothing. */
export async function ultralyticsExports({ data, python }: { data?: string; python?: string }): Promise<object> {
  if (!data || !python) return (console.log('ultralytics-exports: skipped, as it needs --data and --python.'), {});
  const rows = await inScratch((scratch) => {
    const project = join(scratch, '大豆');
    const sources = ['soybean/train', 'soybean-frames/train', 'formats/rolabelimg', 'formats/yolo-obb/dota8'];
    internode(
      'import',
      project,
      ...sources.map((source) => join(data, source)),
      '--task',
      'custom',
      '--class',
      'point=节',
    );
    return Object.entries(NETWORKS).flatMap(([format, network]) => {
      const out = join(scratch, `数据 ${format}`);
      internode('export', project, '--format', format, '--split', '7:2:1', '--augment', '1', '--out', out);
      const { photos } = JSON.parse(readFileSync(join(out, 'manifest.json'), 'utf8')) as {
        photos: { part: string; file: string }[];
      };
      const output = execFileSync(python, ['-c', TRAIN, network, join(out, 'data.yaml'), join(scratch, 'runs')], {
        cwd: scratch,
        encoding: 'utf8',
        stdio: 'pipe',
        env: { ...process.env, YOLO_OFFLINE: 'true', YOLO_CONFIG_DIR: scratch, OMP_NUM_THREADS: '1' },
      });
      const kept = JSON.parse(output.trim().split('\n').at(-1) ?? '') as Record<string, [number, number]>;
      // Ultralytics keeps one of identical rows, and one of the real files has such twins.
      const rowsIn = (file: string): number =>
        new Set(readFileSync(join(out, file.replace(/^images/, 'labels').replace(/\w+$/, 'txt')), 'utf8').match(/.+/g))
          .size;
      return Object.entries(kept).map(([part, [photosKept, boxesKept]]) => {
        const files = photos.filter((photo) => photo.part === part).map(({ file }) => file);
        return { format, part, photos: files.length, photosKept, boxes: sum(files.map(rowsIn)), boxesKept };
      });
    });
  });
  console.table(rows);
  if (rows.some(({ photos, photosKept, boxes, boxesKept }) => photos !== photosKept || boxes !== boxesKept))
    process.exitCode = 1;
  return { rows };
}
