import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * A program in Python's place that speaks as the trainer does, and hands back the files in `results`. It takes ten steps,
 * and after step `waitsAt` goes no further until it is stopped and run again. It notes what it was given in seen.json.
 */
export function mockPython(folder, { results = {}, waitsAt = 0, failsWith = '', probe = 'python 3 12' } = {}) {
  for (const [name, bytes] of Object.entries(results)) writeFileSync(join(folder, name), bytes);
  const path = join(folder, 'python');
  const program = `#!${process.execPath}
const { copyFileSync, existsSync, readFileSync, writeFileSync } = require('node:fs');
const [script, , work, ...options] = process.argv.slice(2);
const say = (line) => console.log(JSON.stringify(line));
if (script === '-c') console.log(${JSON.stringify(probe)});
else if (${JSON.stringify(failsWith)}) {
  console.error('Traceback (most recent call last):\\n' + ${JSON.stringify(failsWith)});
  process.exitCode = 1;
} else {
  const checkpoint = work + '/checkpoint';
  let step = existsSync(checkpoint) ? Number(readFileSync(checkpoint, 'utf8')) : 0;
  const index = readFileSync(work + '/index.jsonl', 'utf8').split('\\n').map((line) => JSON.parse(line));
  writeFileSync(__dirname + '/seen.json', JSON.stringify({ script, options, index, firstStep: step }));
  console.log('A library’s own chatter');
  do {
    step++;
    say({ step, loss: 3 / step, done: step / 10, device: 'cpu' });
    if (step % 5 > 0) continue;
    for (const name of ${JSON.stringify(Object.keys(results))}) copyFileSync(__dirname + '/' + name, work + '/' + name);
    say({ snapshot: true });
  } while (step < 10 && step !== ${waitsAt});
  if (step < 10) {
    writeFileSync(__dirname + '/waiting', '');
    process.stdin.resume().on('end', () => writeFileSync(checkpoint, String(step)));
  }
}
`;
  writeFileSync(path, program, { mode: 0o755 });
  return path;
}
