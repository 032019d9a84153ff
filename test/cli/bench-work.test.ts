import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { drawBenchPhoto } from '../../src/main/engine/synthetic/bench-photo';
import { CLI } from '../support/command-line';
import { internode } from '../support/internode';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();

function written(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

test('a printed tag in a photo gives its plant, whether the plan or the photo comes first', async () => {
  const [project, other, page] = [scratch(), scratch(), join(scratch(), 'tags.html')];
  const plan = written('plan.csv', 'plant,variety\n中黄-0101,<b>x\nP2,B\n');
  internode('import', project, plan);
  expect(internode('tags', project, '--out', page).status).toBe(0);
  const html = readFileSync(page, 'utf8');
  expect(html).toContain('&lt;b&gt;x');
  const { jpeg, pxPerCm } = await drawBenchPhoto(900_001);
  const tag = await sharp(Buffer.from(/<svg.*?<\/svg>/s.exec(html)[0]), { density: 600 })
    .resize(Math.round(3.3 * pxPerCm))
    .rotate(20, { background: '#222' })
    .toBuffer();
  const photo = written(
    'IMG_0007.jpg',
    await sharp(jpeg)
      .composite([{ input: tag, left: 60, top: 60 }])
      .toBuffer(),
  );
  internode('import', project, photo);
  internode('import', other, photo);
  internode('import', other, plan);
  for (const folder of [project, other])
    expect(internode('report', folder, 'photos').photos).toMatchObject([{ plant: '中黄-0101', variety: '<b>x' }]);
});

test('a watched folder waits until a photo is whole, and says what is wrong with it', async () => {
  const [project, folder] = [scratch(), scratch()];
  const { jpeg } = await drawBenchPhoto(900_002, { withoutDisc: true });
  const watcher = spawn(process.execPath, [CLI, 'watch', project, folder, '--name-pattern', '{plant}_*']);
  let said = '';
  watcher.stderr.on('data', (text) => (said += text));
  try {
    await vi.waitFor(() => expect(said).toContain('Watching'), 20_000);
    writeFileSync(join(folder, 'P9_1.jpg'), jpeg.subarray(0, 5000));
    appendFileSync(join(folder, 'P9_1.jpg'), jpeg.subarray(5000));
    await vi.waitFor(() => expect(said).toContain('P9_1.jpg: P9 · No disc'), 20_000);
  } finally {
    watcher.kill('SIGINT');
  }
  // Windows has no signal to send, and just ends it.
  expect(await once(watcher, 'exit')).toEqual(process.platform === 'win32' ? [null, 'SIGINT'] : [0, null]);
});

test('two runs stand side by side, a new disc reaches the report, and observations leave as BrAPI', async () => {
  const [project, out] = [scratch(), join(scratch(), 'brapi.json')];
  const photo = written('P1.jpg', (await drawBenchPhoto(900_001)).jpeg);
  const sheet = written('ruler.csv', 'plant,site,variety,height 1,height 2,分枝数\nP1,Harbin,A,60,62,2\n');
  expect(internode('import', project, sheet, photo, '--disc-cm', '5').stderr).toContain('--column 分枝数=stems');
  internode('predict', project, '--min-score', '1');
  internode('predict', project);
  const { runs, plants } = internode('report', project, 'accuracy').traits.heightCm;
  // The strict run found nothing, so the two have no plant in common.
  expect(runs).toMatchObject([
    { name: '2. soybean.onnx', n: 0 },
    { name: '1. soybean.onnx --min-score 1', n: 0 },
  ]);
  internode('predict', project, '--skeleton', 'paper');
  internode('import', project, sheet, '--disc-cm', '4');
  const rescaled = internode('report', project, 'accuracy', '--against', '2').traits.heightCm;
  expect(rescaled.runs[1]).toMatchObject({ n: 1, bias: expect.closeTo(0.8 * plants[0].photo - 61, 1) });
  expect(internode('report', project, 'accuracy', '--against', '7').stderr).toContain('no run of that number');

  internode('report', project, 'observations', '--out', out);
  const heights = JSON.parse(readFileSync(out, 'utf8')).filter((each) =>
    each.observationVariableDbId.startsWith('heightCm'),
  );
  expect(heights).toMatchObject([
    {
      studyDbId: 'Harbin',
      germplasmDbId: 'A',
      observationUnitDbId: 'P1',
      value: '60',
      additionalInfo: { repeat: '1' },
    },
    { observationVariableDbId: 'heightCm_ruler', value: '62' },
    { observationVariableDbId: 'heightCm_model', value: String(rescaled.plants[0].photo) },
  ]);
});
