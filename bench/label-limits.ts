import { spawnSync } from 'node:child_process';
import { rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { round } from '#core/numbers';
import { CLI, inScratch, internode } from '../test/support/command-line';

const OBJECT =
  '<object><name>a</name><bndbox><xmin>1</xmin><ymin>1</ymin><xmax>2</xmax><ymax>2</ymax></bndbox></object>';
const ANNOTATION = '{"image_id":1,"category_id":1,"bbox":[1,1,2,2]},';
const entities = Array.from({ length: 10 }, (_, at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`).join('');

/** Each is written as `a` with this ending, beside the photo `a.png`. A number is a size in bytes. */
const CASES: [name: string, ending: string, content: () => string | number][] = [
  ['XML entity bomb', 'xml', () => `<!DOCTYPE annotation [<!ENTITY e0 "x">${entities}]><annotation>&e10;</annotation>`],
  ['2 GB of JSON', 'json', () => 2e9],
  ['XML nested a million deep', 'xml', () => `<annotation>${'<a>'.repeat(1e6)}`],
  ['JSON nested a million deep', 'json', () => `{"shapes":${'['.repeat(1e6)}`],
  ['128 MB of empty tags', 'xml', () => `<annotation>${'<a/>'.repeat(32e6)}</annotation>`],
  ['128 MB of empty objects', 'json', () => `{"shapes":[${'{},'.repeat(42e6)}{}]}`],
  ['128 MB of numbers', 'json', () => `{"荚":1,"shapes":[${'1,'.repeat(64e6)}1]}`],
  ['A million VOC boxes', 'xml', () => `<annotation>${OBJECT.repeat(1e6)}</annotation>`],
  ['Two million COCO boxes', 'json', () => `{"images":[{"id":1}],"annotations":[${ANNOTATION.repeat(2e6)}{}]}`],
  [
    'A CVAT shape of 30 million points',
    'xml',
    () => `<annotations><image><points points="${'1,1;'.repeat(30e6)}"/></image></annotations>`,
  ],
  ['Five million YOLO rows', 'txt', () => '0 0.5 0.5 0.1 0.1\n'.repeat(5e6)],
];

const REPORT_MEMORY = `data:text/javascript,process.on('exit', () => console.log(process.resourceUsage().maxRSS))`;

/** How soon, and in how much memory, the whole `import` command refuses files that are past the limits. */
export function labelLimits(): Promise<object> {
  return inScratch(async (scratch) => {
    const [project, photo] = [join(scratch, 'project'), join(scratch, 'a.png')];
    await sharp({ create: { width: 64, height: 64, channels: 3, background: 'black' } }).toFile(photo);
    internode('import', project, photo);
    const rows = CASES.map(([name, ending, content]) => {
      const [path, text] = [join(scratch, `a.${ending}`), content()];
      writeFileSync(path, typeof text === 'string' ? text : '');
      if (typeof text === 'number') truncateSync(path, text);
      const start = performance.now();
      // Through a shell, as a forked child would start with this process's peak memory.
      const command = [process.execPath, '--import', REPORT_MEMORY, CLI, 'import', project, path];
      const { status, stdout, stderr } = spawnSync('sh', ['-c', '"$@"; exit', 'sh', ...command], { encoding: 'utf8' });
      const seconds = round((performance.now() - start) / 1000, 2);
      rmSync(path);
      if (status !== 1) process.exitCode = 1;
      return { name, seconds, megabytes: Math.round(Number(stdout) / 1024), message: stderr.trim().slice(0, 80) };
    });
    console.table(rows);
    return { rows };
  });
}
