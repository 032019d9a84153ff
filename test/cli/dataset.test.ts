import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '#core/random';
import { drawBenchPhoto } from '../../src/main/engine/synthetic/bench-photo';
import { internode } from '../support/internode';
import { roLabelImgXml, shapesOf } from '../support/plants';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();
const POD = { label: 'pod', cx: 60, cy: 40, w: 40, h: 10, angleDeg: 30 };
const xml = (...labels) => roLabelImgXml(labels, 160, 120);

function blotches(seed) {
  const random = new Random(seed);
  const pixels = Uint8Array.from({ length: 12 * 9 * 3 }, () => random.integer(0, 200));
  return sharp(pixels, { raw: { width: 12, height: 9, channels: 3 } })
    .resize(160, 120)
    .jpeg();
}

async function folderOf(files, folder = scratch()) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    if (content.toFile) await content.toFile(join(folder, name));
    else writeFileSync(join(folder, name), content);
  }
  return folder;
}

const shapesIn = (project, source = 'reviewed') =>
  Object.fromEntries(
    internode('report', project, 'photos', '--source', source).photos.map(({ file, detections }) => [
      file,
      detections.map(({ label, cx }) => `${label} ${Math.round(cx)}`).join(),
    ]),
  );
const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));

describe('import', () => {
  test('finds each format and its photo, in folders where names repeat', async () => {
    const coco = (name, left) =>
      JSON.stringify({
        images: [{ id: 1, file_name: name, width: 160, height: 120 }],
        categories: [{ id: 1, name: 'Leaf' }],
        annotations: [{ image_id: 1, category_id: 1, bbox: [left, 0, 20, 20] }],
      });
    const folder = await folderOf({
      'yolo/images/train/1.jpg': blotches(1),
      'yolo/images/val/1.jpg': blotches(2),
      'yolo/labels/train/1.txt': '0 0.1 0.5 0.1 0.1\n1 0.2 0.5 0.1 0.1',
      'yolo/labels/val/1.txt': '',
      // 豆荚 and 杂草, as LabelImg saves them on a Chinese Windows.
      'yolo/classes.txt': Buffer.from('b6b9bcd40d0ad4d3b2dd0d0a', 'hex'),
      'coco/train/2.jpg': blotches(3),
      'coco/val/2.jpg': blotches(4),
      'coco/annotations/instances_train.json': coco('2.jpg', 0),
      'coco/annotations/instances_val.json': coco('C:\\photos\\2.JPG', 50),
      '照片.JPG': blotches(5),
      '照片.JPG.xml': xml(POD),
      'notes.txt': 'Taken on Monday.',
      'settings.json': '{"zoom": 2}',
    });
    const project = scratch();
    const renames = ['--class', 'Leaf=leaf', '--class', 'pod=豆荚', '--class', '杂草='];
    const { status, stderr } = internode('import', project, folder, '--task', 'custom', ...renames);
    expect([status, stderr]).toEqual([0, expect.stringMatching(/Passed over 2 files[^]*1 label was left out/)]);
    expect(shapesIn(project)).toEqual({
      'yolo/images/train/1.jpg': '豆荚 16',
      'yolo/images/val/1.jpg': '',
      'coco/train/2.jpg': 'leaf 10',
      'coco/val/2.jpg': 'leaf 60',
      '照片.JPG': '豆荚 60',
    });
  });

  test('never replaces a person’s labels unasked, and keeps a model’s apart', async () => {
    const project = scratch();
    const folder = await folderOf({ 'a.jpg': blotches(1), 'a.xml': xml(POD) });
    const other = join(await folderOf({ 'a.labels': xml({ ...POD, cx: 90 }) }), 'a.labels');
    internode('import', project, folder, '--task', 'custom');
    expect(internode('import', project, folder)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/had these/),
    });
    expect(internode('import', project, other)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/were kept/),
    });
    internode('import', project, await folderOf({ 'a.txt': '0 0.5 0.5 0.1 0.1 0.9', 'classes.txt': 'pod' }));
    expect([shapesIn(project), shapesIn(project, 'model')]).toEqual([{ 'a.jpg': 'pod 60' }, { 'a.jpg': 'pod 80' }]);
    internode('import', project, other, '--if-labelled', 'add');
    expect(shapesIn(project)).toEqual({ 'a.jpg': 'pod 60,pod 90' });
    internode('import', project, other, '--if-labelled', 'replace');
    expect(shapesIn(project)).toEqual({ 'a.jpg': 'pod 90' });
  });

  test('names each bad file, takes the rest, and opens no path that a file states', async () => {
    const root = await folderOf({
      'private.jpg': blotches(1),
      'set/good.jpg': blotches(2),
      'set/good.xml': xml(POD),
      'set/cut.jpg': blotches(3),
      'set/cut.xml': xml(POD).slice(0, -30),
      'set/resized.jpg': blotches(4),
      'set/resized.xml': roLabelImgXml([POD], 320, 240),
      'set/2026/b.jpg': blotches(5),
      'set/2027/a.jpg': blotches(6),
      'set/2027/a.xml': xml(),
      'set/2027/b.xml': xml(POD),
      'set/away.json': JSON.stringify({ imagePath: '../private.jpg', shapes: [] }),
    });
    const project = scratch();
    const { status, stderr } = internode('import', project, join(root, 'set'), '--task', 'custom');
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/b.xml: .*missing[^]*away.json: No photo[^]*cut.xml: .*XML[^]*resized.xml: .*320×240/),
    ]);
    expect(shapesIn(project)).toEqual({
      'good.jpg': 'pod 60',
      '2026/b.jpg': '',
      '2027/a.jpg': '',
      'cut.jpg': '',
      'resized.jpg': '',
    });
  });

  test('a plant measures the same from a project as with measure --labels, in another format too', async () => {
    const { jpeg, truth } = await drawBenchPhoto(900_001);
    const { width, height } = await sharp(jpeg).metadata();
    const folder = await folderOf({ 'a.jpg': jpeg, 'a.xml': roLabelImgXml(shapesOf(truth.stems), width, height) });
    const [project, out] = [scratch(), scratch()];
    internode('import', project, folder, '--disc-cm', '5');
    internode('export', project, '--format', 'yolo-obb', '--out', out);
    const measured = [
      internode('measure', folder, '--labels', '--disc-cm', '5'),
      internode('measure', out, '--labels', '--disc-cm', '5'),
      internode('report', project, 'photos', '--source', 'reviewed'),
    ].map(({ photos: [{ pxPerCm, plants }] }) => [
      pxPerCm,
      plants[0].traits.nodes,
      ...plants[0].stems[0][0],
      plants[0].traits.heightCm,
    ]);
    expect(measured[0][0]).toBeGreaterThan(0);
    for (const other of measured.slice(1)) expect(other).toEqual(measured[0].map((value) => expect.closeTo(value, 1)));
  });
});

describe('export', () => {
  let project;
  const labelled = (indexes) =>
    Object.fromEntries(
      indexes.flatMap((index) => [
        [`p${index}.jpg`, blotches(index)],
        [`p${index}.xml`, xml(POD)],
      ]),
    );
  const exported = (...options) => {
    const out = scratch();
    expect(internode('export', project, '--out', out, ...options).status).toBe(0);
    return out;
  };
  const partsIn = (out) => Object.fromEntries(manifestOf(out).photos.map(({ source, part }) => [source.name, part]));

  beforeAll(async () => {
    project = scratch();
    const folder = await folderOf({ ...labelled([...Array(10).keys()]), 'unlabelled.jpg': blotches(99) });
    internode('import', project, folder, '--task', 'custom');
  });

  test.each(['dota', 'coco', 'cvat', 'labelme'])('%s comes back into a new project as it went out', (format) => {
    const copy = scratch();
    const out = exported('--format', format, '--split', '7:2:1', '--augment', '1');
    expect(
      manifestOf(out)
        .photos.filter(({ augmentation }) => augmentation)
        .map(({ part }) => part),
    ).toEqual(Array(7).fill('train'));
    expect(internode('import', copy, out, '--task', 'custom').status).toBe(0);
    expect(Object.values(shapesIn(copy))).toEqual(Array(10).fill('pod 60'));
  });

  test('the split is kept as photos are added, and a near-duplicate joins its original', async () => {
    const before = partsIn(exported('--format', 'yolo', '--split', '7:2:1'));
    const tested = Object.keys(before).filter((name) => before[name] === 'test');
    expect(tested).toHaveLength(2);
    expect(partsIn(exported('--format', 'yolo', '--split', '7:2:1', '--seed', '5'))).not.toEqual(before);
    const copies = tested.flatMap((name, index) => [
      [`copy${index}.jpg`, blotches(Number(name[1])).linear(1.1, 3).jpeg({ quality: 50 })],
      [`copy${index}.xml`, xml(POD)],
    ]);
    internode('import', project, await folderOf({ ...labelled([20, 21, 22, 23]), ...Object.fromEntries(copies) }));
    const out = exported('--format', 'yolo', '--split', '70:20:10', '--seed', '0');
    expect(partsIn(out)).toMatchObject({ ...before, 'copy0.jpg': 'test', 'copy1.jpg': 'test' });
    expect(readFileSync(join(out, 'data.yaml'), 'utf8')).toMatch(/train: "images\/train"\nval: "images\/val"/);
  });

  test('replaces only an untouched export of its own', () => {
    const out = exported('--format', 'voc');
    expect(internode('export', project, '--format', 'labelme', '--out', out).status).toBe(0);
    expect(existsSync(join(out, 'p1.xml'))).toBe(false);
    writeFileSync(join(out, 'p1.json'), 'an hour of corrections');
    expect(internode('export', project, '--format', 'voc', '--out', out).stderr).toMatch(
      /p1.json was added or changed/,
    );
    rmSync(join(out, 'manifest.json'));
    expect(internode('export', project, '--format', 'voc', '--out', out).stderr).toMatch(/holds other files/);
    expect(readFileSync(join(out, 'p1.json'), 'utf8')).toBe('an hour of corrections');
    expect(readdirSync(dirname(out)).filter((name) => name.includes('draft'))).toEqual([]);
  });

  test('photos go out upright and with no position, and their labels still lie on their objects', async () => {
    const dot = (orientation) =>
      sharp(
        Buffer.from(
          `<svg xmlns="http://www.w3.org/2000/svg" width="160" height="120"><rect width="160" height="120"/><circle cx="60" cy="40" r="6" fill="#fff"/></svg>`,
        ),
      )
        .withExif({ IFD0: { Artist: 'secret' }, IFD3: { GPSLatitude: '45/1 30/1 0/1' } })
        .withMetadata({ orientation });
    const files = [1, 3, 6].flatMap((orientation) => [
      [`${orientation}.jpg`, dot(orientation)],
      [`${orientation}.xml`, xml(POD)],
    ]);
    const [own, out] = [scratch(), scratch()];
    const folder = await folderOf({ ...Object.fromEntries(files), '5.png': dot(5), '5.xml': xml(POD) });
    expect((await sharp(join(folder, '1.jpg')).metadata()).exif).toBeDefined();
    internode('import', own, folder, '--task', 'custom');
    internode('export', own, '--format', 'rolabelimg', '--out', out);
    for (const { file } of manifestOf(out).photos) {
      const { exif, orientation = 1, width } = await sharp(join(out, file)).metadata();
      const [cx, cy] = /<cx>(.*)<\/cx><cy>(.*)<\/cy>/
        .exec(readFileSync(join(out, `${file[0]}.xml`), 'utf8'))
        .slice(1)
        .map(Number);
      expect([exif, orientation]).toEqual([undefined, 1]);
      expect((await sharp(join(out, file)).greyscale().raw().toBuffer())[cy * width + cx]).toBeGreaterThan(200);
    }
    expect(internode('import', own, out).stderr).toMatch(/4 photos had these labels already/);
    expect(Object.keys(shapesIn(own))).toHaveLength(4);
  });
});
