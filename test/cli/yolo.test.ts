import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { intersectionOverUnion } from '#core/geometry/overlap';
import { gaussianOverlap } from '#core/model/gaussian-overlap';
import { namesIn } from '#core/model/yolo-description';
import { outcomeOf } from '#core/problem';
import { explain } from '#core/translate';
import perform from '../../src/main/engine/jobs/worker';
import { prepareModel } from '../../src/main/engine/vision/inference/prepare-model';
import { internode } from '../support/internode';
import { constantModel, tileModel } from '../support/onnx';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();
const photo = join(scratch(), 'a.png');
beforeAll(() => sharp({ create: { width: 800, height: 600, channels: 3, background: '#333' } }).toFile(photo));

function saved(bytes, beside = {}) {
  const folder = scratch();
  for (const [name, content] of Object.entries({ ...beside, 'best.onnx': bytes }))
    writeFileSync(join(folder, name), content);
  return join(folder, 'best.onnx');
}

// At 640 by 640, this 800 by 600 photo has a gain of 0.8 and 80 px of grey above it.
const BOX = [256, 240, 160, 48];
const ECHO = [258, 240, 160, 48];
const TURN = Math.PI / 6;
const columns = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));
const bins = (peak) => Array.from({ length: 180 }, (_, bin) => Number(bin === peak));
const names = `{0: 'leaf', 1: "plant's 荚"}`;
const detect = { task: 'detect', names };
const obb = { task: 'obb', names };

test.each([
  [
    'v5',
    [
      [...BOX, 0.9, 0.1, 1],
      [...ECHO, 0.8, 0, 1],
      [9, 9, 9, 9, 0.2, 1, 0],
    ],
    { names },
    0,
  ],
  [
    'v8',
    columns([
      [...BOX, 0.1, 0.9],
      [...ECHO, 0, 0.8],
    ]),
    detect,
    0,
  ],
  [
    'v8 OBB',
    columns([
      [...BOX, 0.1, 0.9, TURN],
      [...ECHO, 0, 0.8, TURN],
    ]),
    obb,
    30,
  ],
  [
    '26',
    [
      [176, 216, 336, 264, 0.9, 1],
      [0, 0, 0, 0, 0, 0],
    ],
    { ...detect, end2end: 'True' },
    0,
  ],
  [
    '26 OBB',
    [
      [...BOX, 0.9, 1, -TURN - 2 * Math.PI],
      [0, 0, 0, 0, 0, 0, 0],
    ],
    { ...obb, end2end: 'True' },
    -30,
  ],
  [
    '11 with NMS',
    [
      [176, 216, 336, 264, 0.9, 1],
      [0, 0, 0, 0, 0, 0],
    ],
    { ...detect, args: "{'nms': True}" },
    0,
  ],
  [
    'yolov5_obb',
    [
      [...BOX, 0.9, 0, 1, ...bins(60)],
      [...ECHO, 0.8, 0, 1, ...bins(70)],
    ],
    {},
    30,
  ],
])('the output of YOLO %s lands on the photo', async (_, rows, metadata, angleDeg) => {
  const model = saved(constantModel(rows, metadata), { 'classes.txt': "\uFEFFleaf\r\nplant's 荚\r\n" });
  const request = { path: photo, task: 'custom', model, device: 'cpu', threads: 1 };
  const { boxes: detections } = (await perform({ task: 'analyse', request })).value;
  expect(detections).toMatchObject([{ label: "plant's 荚", score: 0.9 }]);
  expect(intersectionOverUnion(detections[0], { cx: 320, cy: 200, w: 200, h: 60, angleDeg })).toBeGreaterThan(0.999);
});

test('a YOLO’s points and branches become a skeleton', () => {
  const nodes = [100, 200, 300, 400, 500].map((x) => [x, 320, 12, 12, 0.9, 0, 0]);
  const model = constantModel(columns([...nodes, [300, 320, 430, 30, 0, 0.9, 0]]), {
    task: 'obb',
    names: "{0: 'point', 1: 'branch'}",
  });
  const { photos } = internode('measure', photo, '--model', saved(model), '--px-per-cm', '10');
  expect(photos[0].plants[0].traits).toMatchObject({ nodes: 5, branches: 0, heightCm: 50 });
});

const v8 = columns([[...BOX, 0.1, 0.9]]);
test.each([
  [Buffer.from('PK\x03\x04 a PyTorch file'), /is not an ONNX model\. Expected/],
  [Buffer.alloc(0), /is not an ONNX model/],
  [constantModel(v8, detect).subarray(0, 60), /is not an ONNX model/],
  [constantModel(v8, { task: 'pose', names }), /YOLO pose model\. Expected .* detect or obb/],
  [constantModel(v8, detect, { input: [4, 3, 640, 640] }), /\[4, 3, 640, 640\]\. Expected one colour picture/],
  [constantModel(v8, detect, { type: 10 }), /half precision/],
  [constantModel(v8, obb), /\[1, 6, 1\], which fits no YOLO whose number of classes is 2/],
  [constantModel(v8), /Put a classes.txt beside it/],
  [constantModel(v8, detect), /finds leaf, plant's 荚, and this task counts tassel/],
  [constantModel(v8, { internode: '{"contract": 2}' }), /not a detector that this version can run/],
  [tileModel('tray', ['germinated'], []), /for the task tray, and the task here is tassel/],
])('an unfit file is told what was expected: %#', async (bytes, message) => {
  expect(explain((await outcomeOf(() => prepareModel(saved(bytes), 'tassel'))).problem)).toMatch(message);
});

test('a model that will not load stops the command with one message', () => {
  const model = saved(constantModel(v8, detect, { operator: 'Unheard' }));
  const { status, stderr } = internode('measure', photo, '--task', 'custom', '--model', model);
  expect(status).toBe(1);
  expect(stderr).toMatch(/best\.onnx could not be loaded: .*Unheard/);
});

test('names are read from Python’s lists and escapes, and from JSON', () => {
  expect(namesIn(String.raw`['a: b', 'it\'s "x"', '\u835a']`)).toEqual(['a: b', `it's "x"`, '荚']);
  expect(namesIn('{"0": "pod", "1": "2"}')).toEqual(['pod', '2']);
});

test('ProbIoU is Ultralytics’', () => {
  const box = { cx: 320, cy: 200, w: 200, h: 60, angleDeg: 30 };
  expect(gaussianOverlap(box, { ...box, cx: 320 + 40 * Math.cos(TURN), cy: 220 })).toBeCloseTo(0.7587, 4);
});
