import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boxLabelSchema } from '#core/annotation/annotation';
import { LAYOUTS } from '#core/dataset/layout';
import { readClassLines, readDataYaml, writeDataYaml } from '#core/formats/class-list';
import { FORMAT_NAMES, UPRIGHT_FORMATS } from '#core/formats/label-file';
import { readLabelFile } from '#core/formats/read-labels';
import { boxAround, cornersOf } from '#core/geometry/box';
import { distance } from '#core/geometry/point';
import { Problem, problemOf } from '#core/problem';
import { explain } from '#core/translate';

const SIZE = { width: 800, height: 600 };
const CLASSES = ['pod', '荚', 'a&b<"c">', "plant's_tip", '007', 'no', '__proto__'];
const AROUND = { size: SIZE, classNames: CLASSES };

function written(format, shapes, size = SIZE, notes = {}) {
  const photo = { name: '植株 1.jpg', size, shapes };
  const layout = LAYOUTS[format];
  return layout.write('fileOfPhoto' in layout ? photo : [photo], CLASSES, notes);
}
const read = (text, around = AROUND) => readLabelFile(text, around).photos[0];
const cornerGap = (a, b) =>
  Math.max(...cornersOf(a).map((corner) => Math.min(...cornersOf(b).map((other) => distance(corner, other)))));
const refusal = (text) => {
  try {
    read(text);
  } catch (error) {
    return explain(problemOf(error));
  }
};

const between = (min, max) => fc.integer({ min: 0, max: 1e9 }).map((step) => min + ((max - min) * step) / 1e9);
const LARGE = { width: 6000, height: 4000 };
const shapesInside = fc.array(
  fc.record({
    label: fc.constantFrom(...CLASSES),
    cx: between(1100, 4900),
    cy: between(1100, 2900),
    w: between(1, 2000),
    h: between(1, 600),
    angleDeg: fc.oneof(fc.constantFrom(0, 90, -180, 360), between(-400, 400)),
  }),
  { maxLength: 8 },
);

describe.each(FORMAT_NAMES)('%s', (format) => {
  const isUpright = UPRIGHT_FORMATS.includes(format);

  test('a round trip keeps names, and corners within 0.01 px or whole pixels', () => {
    fc.assert(
      fc.property(shapesInside, (shapes) => {
        const file = readLabelFile(written(format, shapes, LARGE), { size: LARGE, classNames: CLASSES });
        const [back] = file.photos;
        if (shapes.length > 0) expect(file.format).toBe(format);
        expect(back.notes).toEqual({});
        expect(back.shapes.map(({ label }) => label)).toEqual(shapes.map(({ label }) => label));
        shapes.forEach((shape, at) =>
          expect(cornerGap(isUpright ? boxAround(cornersOf(shape), 0) : shape, back.shapes[at])).toBeLessThan(
            format === 'voc' ? 0.71 : 0.01,
          ),
        );
      }),
    );
  });

  test('a damaged file gives labels that are fit to store, or a named problem', () => {
    const whole = written(format, [
      { label: 'pod', cx: 320, cy: 200, w: 200, h: 60, angleDeg: 30 },
      { label: '荚', cx: 20, cy: 30, w: 10, h: 20, angleDeg: 0, score: 0.5 },
    ]);
    const tokens = whole.match(/[\w.-]+|[^]/g);
    const junk = [
      '',
      'null',
      '[]',
      '{}',
      '""',
      '-1',
      '1e999',
      'NaN',
      '0',
      '<',
      '&',
      '\0',
      '\n',
      ' ',
      ',',
      '"x"',
      'true',
    ];
    const damage = fc.tuple(fc.nat(tokens.length - 1), fc.constantFrom(...junk, ...tokens));
    fc.assert(
      fc.property(fc.array(damage, { minLength: 1, maxLength: 3 }), (damages) => {
        const text = damages.reduce((all, [at, token]) => all.with(at, token), tokens).join('');
        let photos;
        try {
          ({ photos } = readLabelFile(text, AROUND));
        } catch (error) {
          expect(error).toBeInstanceOf(Problem);
          return void expect(explain(error)).not.toMatch(/{{\w+}}/);
        }
        for (const shape of photos.flatMap(({ shapes }) => shapes)) boxLabelSchema.parse({ ...shape, id: 'a' });
      }),
      { numRuns: 600 },
    );
  });
});

// A box of 200 by 60 at (320, 200), turned 30° clockwise, as each tool writes it.
const CORNERS = [248.3975, 124.0192, 421.6025, 224.0192, 391.6025, 275.9808, 218.3975, 175.9808];
const POINTS = [0, 2, 4, 6].map((at) => CORNERS.slice(at, at + 2));
const coco = (...annotations) =>
  JSON.stringify({
    images: [{ id: 0, file_name: 'a' }],
    categories: [{ id: 5, name: 'pod' }],
    annotations: annotations.map((each) => ({ image_id: 0, category_id: 5, ...each })),
  });
const labelme = (...shapes) => JSON.stringify({ shapes: shapes.map((each) => ({ label: 'pod', ...each })) });
const cvat = (shapes) => `<annotations><image name="a.jpg" width="800" height="600">${shapes}</image></annotations>`;

test.each([
  '<annotation><object><name>pod</name><robndbox><cx>320</cx><cy>200</cy><w>60</w><h>200</h><angle>2.094395</angle></robndbox></object></annotation>',
  cvat('<box label="pod" xtl="220" ytl="170" xbr="420" ybr="230" rotation="30.00"/>'),
  coco({ bbox: [220, 170, 200, 60], segmentation: [], attributes: { rotation: 30 } }),
  coco({ bbox: [218.3975, 124.0192, 203.2051, 151.9615], segmentation: [CORNERS] }),
  labelme({ shape_type: 'rotation', points: POINTS, direction: 0 }),
  labelme({ shape_type: 'oriented_rectangle', points: POINTS.toReversed() }),
  `imagesource:GoogleEarth\r\ngsd:null\r\n${CORNERS.join(' ')} pod\r\n`,
  '0 0.310497 0.206699 0.527003 0.373365 0.489503 0.459968 0.272997 0.293301',
  '\n0\t0.310497  0.206699 0.527003 0.373365 0.489503 0.459968 0.272997 0.293301 0.310497 0.206699 \n\n',
])('reads a clockwise turn as its tool means it (%#)', (text) => {
  const { shapes, notes } = read(text);
  expect([shapes.length, shapes[0].label, notes]).toEqual([1, 'pod', {}]);
  expect(cornerGap(shapes[0], { cx: 320, cy: 200, w: 200, h: 60, angleDeg: 30 })).toBeLessThan(0.001);
});

test.each([
  [
    labelme({ shape_type: 'polygon', points: POINTS }, { shape_type: 'line', points: POINTS }),
    1,
    { outline: 1, unsupported: 1 },
  ],
  [labelme({ shape_type: 'point', points: [[5, 6]], difficult: true }), 1, { point: 1, difficult: 1 }],
  [
    cvat('<points label="pod" points="1,2;3,4"/><polyline label="pod" points="1,2;3,4"/>'),
    2,
    { point: 2, unsupported: 1 },
  ],
  [
    coco({ bbox: [1, 1, 2, 2], iscrowd: 1 }, { bbox: [1, 1, 2, 2], iscrowd: '0', keypoints: [1, 1, 2] }),
    1,
    { crowd: 1, keypoints: 1 },
  ],
  ['0 0 40 0 30 20 0 20 pod 1', 1, { quadrilateral: 1, difficult: 1 }],
  ['0 0.5 0.5 0.1 0.1 17', 1, { extraColumn: 1 }],
  ['0 0.1 0.1 0.2 0.1 0.2 0.3\n0 0.1 0.1 0.2 0.1 0.2 0.3 0.1 0.4', 2, { outline: 2 }],
])('counts what it changes or leaves out (%#)', (text, count, notes) => {
  expect(read(text).shapes).toHaveLength(count);
  expect(read(text).notes).toEqual(notes);
});

test('reads the scores that a model left', () => {
  const texts = [
    '0 0.5 0.5 0.1 0.1 0.25',
    coco({ bbox: [1, 1, 2, 2], score: 0.25 }),
    labelme({ points: POINTS, score: 0.25 }),
  ];
  expect(texts.map((text) => read(text).shapes[0].score)).toEqual([0.25, 0.25, 0.25]);
});

test.each([
  ['voc', { rotationLost: 1, clipped: 2, outside: 1, rounded: 1 }],
  ['yolo', { rotationLost: 1, clipped: 2, outside: 1 }],
  ['yolo-obb', { clipped: 1, outside: 1 }],
  ['dota', { clipped: 2, outside: 1 }],
  ['rolabelimg', {}],
  ['coco', {}],
])('writing %s counts what it cannot hold', (format, expected) => {
  const notes = {};
  const box = (cx, angleDeg = 0) => ({ label: 'pod', cx, cy: 200, w: 40, h: 20, angleDeg });
  const text = written(format, [box(100, 30), box(100, 90), box(10), box(-10), box(-100)], SIZE, notes);
  expect(notes).toEqual(expected);
  if (format === 'dota' || format === 'yolo') expect(text).not.toContain('-');
});

test.each([
  ['0 0,5 0,5 0,1 0,1', /Object 1 .*“0,5”/],
  ['0 0.5 0.5 0.1 0.1\n0 0.5 0.5', /Line 2 .* 3 values/],
  ['0 320 200 40 20', /Line 1 .*320.*shares/],
  ['7 0.5 0.5 0.1 0.1', /class 7.* names 7/],
  [coco({ image_id: 9, bbox: [1, 1, 2, 2] }), /image 9/],
  [labelme({ points: POINTS, score: 93 }), /score 93/],
  [labelme({ shape_type: 'rectangle', points: [[1, 2]] }), /no name or no box/],
  [labelme().slice(0, -2), /not well-formed JSON/],
  ['<annotations><track/></annotations>', /video/],
  ['{"name": "a package"}', /not a label file/],
  [`{"shapes":${'['.repeat(100)}`, /nested/],
  [`<annotation>${'<a>'.repeat(100)}`, /nested/],
  ['0 0.5 0.5 0.1 0.1\n'.repeat(100_001), /limit of 100,000/],
  [`<annotation>${'<object>'.repeat(100_001)}`, /limit of 100,000/],
  [cvat(`<points label="a" points="${'1,1;'.repeat(100_001)}1,1"/>`), /100,000 points/],
])('names what is wrong with a file, or past a limit (%#)', (text, message) => {
  expect(refusal(text)).toMatch(message);
});

test('class lists keep their names as text, and their numbers', () => {
  expect(readDataYaml(writeDataYaml(CLASSES, { train: 'images' })).classNames).toEqual(CLASSES);
  expect(readDataYaml('names: [no, 007]\nkpt_shape: [2, 2]')).toEqual({
    classNames: ['no', '007'],
    hasKeypoints: true,
  });
  expect(readDataYaml('names:\n  2: b\n  0: a').classNames).toEqual(['a', undefined, 'b']);
  expect(readDataYaml('epochs: 3')).toBeUndefined();
  expect(readClassLines('dog\r\n\r\nmarinara sauce \r\n').classNames).toEqual(['dog', '', 'marinara sauce']);
});
