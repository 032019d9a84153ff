import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { drawBenchPhoto } from '../../src/main/engine/synthetic/bench-photo';
import { CLI, internode } from '../support/command-line';
import { storedProject } from '../support/projects';
import { scratchFolders } from '../support/scratch';

const ROOT = join(import.meta.dirname, '..', '..');
const FIRST = join(ROOT, 'docs', 'first-trial.md');
const others = readdirSync(join(ROOT, 'docs')).map((name) => join(ROOT, 'docs', name));
const PAGES = [...new Set([FIRST, join(ROOT, 'README.md'), ...others])].filter((path) => path.endsWith('.md'));
const scratch = scratchFolders();

const blocks = (language, page) =>
  [...readFileSync(page, 'utf8').matchAll(new RegExp(`\`\`\`${language}\\n([^\`]*)\`\`\``, 'g'))].flatMap(([, block]) =>
    block
      .trim()
      .split('\n')
      .map((line) => line.replace(/ +#.*/, '').trim()),
  );

/** A line's commands, each as its arguments. GNU parallel's are spelled out, as a fresh machine lacks it. */
function commandsOf(line) {
  const [, command, values] = /^(?:npx |parallel )?internode (.*?)(?: ::: (.*))?$/.exec(line) ?? [];
  return command ? (values?.split(' ') ?? ['']).map((value) => command.replaceAll('{}', value).split(/ +/)) : [];
}

test('the commands that the manual shows run, on the plan that it shows', async () => {
  const cwd = scratch();
  mkdirSync(join(cwd, 'photos'));
  for (const plant of [1, 2])
    await sharp((await drawBenchPhoto(900_000 + plant)).jpeg)
      .resize(1100)
      .toFile(join(cwd, 'photos', `P${plant}.jpg`));
  writeFileSync(join(cwd, 'plan.csv'), blocks('csv', FIRST).join('\n'));
  storedProject(2, join(cwd, 'laptop-2'));
  const lines = [...new Set(PAGES.flatMap((page) => blocks('sh', page)))];
  const commands = lines.flatMap(commandsOf);
  expect(commands.length).toBeGreaterThan(15);
  for (const args of commands) {
    const { status, stderr } = spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: 'utf8' });
    expect(status, `${args.join(' ')}\n${stderr}`).toBe(0);
    if (args.includes('--out')) expect(existsSync(join(cwd, args[args.indexOf('--out') + 1]))).toBe(true);
  }
});

test('every option in a synopsis is one of its command’s', () => {
  const synopses = PAGES.flatMap((page) => blocks('text', page)).flatMap(commandsOf);
  expect(synopses.length).toBeGreaterThan(0);
  for (const [command, ...words] of synopses) {
    const help = internode(command, '--help');
    for (const option of words.join(' ').match(/--[a-z-]+/g) ?? []) expect(help).toContain(`${option} `);
  }
});

test('every link leads to a file, and to a heading in it', () => {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  for (const page of PAGES)
    for (const [link, file, anchor] of readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      expect(existsSync(target), `${page}: ${link}`).toBe(true);
      if (anchor)
        expect(
          readFileSync(target, 'utf8')
            .match(/(?<=^#+ ).*/gm)
            .map(slug),
          `${page}: ${link}`,
        ).toContain(anchor);
    }
});
