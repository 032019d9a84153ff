import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import {
  closeSync,
  cpSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statfsSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import sharp from 'sharp';
import { NOTHING } from '#core/annotation/annotation';
import { reviewDelta } from '#core/annotation/edits';
import { accept } from '#core/annotation/operations';
import { sum } from '#core/numbers';
import { PROJECT_FILE } from '../src/main/engine/files/project-layout';
import { sha256 } from '../src/main/engine/files/sha256';
import { storeEdit } from '../src/main/engine/store/annotations';
import { photoDetail, photoRows } from '../src/main/engine/store/photos';
import { Project } from '../src/main/engine/store/project';
import { CLI, inScratch, internode } from '../test/support/command-line';
import { drawnPhotos } from './drawn-photos';

const PHOTOS = 8;
const SIZES = 10;
const ROOMY_KB = 200_000;
const PAGE_KB = 4;

/** A command that writes to the small disk. */
interface Case {
  name: string;
  /** Runs while the disk is still roomy. */
  prepare?: () => void;
  args: string[];
  /** Standard output goes to this file. */
  redirect?: string;
  /** Of what the command leaves, in a form that is the same for every whole run. */
  result: () => string;
}

const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).flatMap((entry) =>
    entry.isFile() ? join(entry.parentPath, entry.name) : [],
  );
const contentsOf = (folder: string): string =>
  existsSync(folder)
    ? filesIn(folder)
        .map((file) => `${file} ${sha256(readFileSync(file))}`)
        .sort()
        .join('\n')
    : '';

function casesOn(disk: string, source: string, card: string): Case[] {
  const [project, out] = [join(disk, 'project'), join(disk, 'out')];
  const projectResult = (): string =>
    internode('check', project).replace(/"backups":\d+/, '') + internode('report', project, 'photos');
  const written = (name: string, ...args: string[]): Case => ({ name, args, result: () => contentsOf(out) });
  const report = (kind: string, ending: string): Case => ({
    ...written(`report ${kind} .${ending}`, 'report', source, kind, '--out', join(out, `report.${ending}`)),
    // A workbook holds the time that it was made.
    ...(ending === 'xlsx' && {
      result: () =>
        existsSync(join(out, 'report.xlsx'))
          ? sha256(unzipSync(readFileSync(join(out, 'report.xlsx')))['xl/worksheets/sheet1.xml'])
          : '',
    }),
  });
  const [first] = readdirSync(card);
  return [
    { name: 'import', args: ['import', project, card, '--disc-cm', '5', '--predict'], result: projectResult },
    {
      name: 'merge',
      prepare: () => void internode('import', project, join(card, first), '--disc-cm', '5'),
      args: ['merge', project, source],
      result: projectResult,
    },
    {
      name: 'backup',
      prepare() {
        cpSync(source, project, { recursive: true });
        rmSync(join(project, 'backups'), { recursive: true });
      },
      args: ['predict', project],
      result: () => internode('check', project),
    },
    written('export', 'export', source, '--format', 'coco', '--out', out),
    written('measure --overlays', 'measure', join(card, first), '--overlays', out),
    written('measure --out', 'measure', card, '--out', join(out, 'results.json')),
    written('tags', 'tags', source, '--out', join(out, 'tags.html')),
    report('photos', 'json'),
    report('accuracy', 'xlsx'),
    report('varieties', 'html'),
    report('observations', 'csv'),
    report('detection', 'html'),
    {
      name: 'report > file',
      args: ['report', source, 'photos'],
      redirect: join(disk, 'printed.json'),
      result: () => contentsOf(disk),
    },
  ];
}

/** A project with a plan, readings, predictions and accepted labels. */
async function writeSource(source: string, card: string, sheet: string): Promise<void> {
  mkdirSync(card);
  const rows = ['plant,variety,block,height'];
  for (const [index, { file }] of (await drawnPhotos('test', PHOTOS)).entries()) {
    await sharp(file)
      .resize(1368)
      .toFile(join(card, `P${index}.jpg`));
    rows.push(`P${index},V${index % 4},${1 + Math.floor(index / 4)},${60 + index}`);
  }
  writeFileSync(sheet, rows.join('\n'));
  internode('import', source, card, sheet, '--disc-cm', '5', '--predict');
  const project = Project.open(source);
  for (const { id } of photoRows(project.db)) {
    const review = accept(photoDetail(project.db, id).prediction ?? NOTHING);
    storeEdit(project.db, { photoId: id, review: reviewDelta(null, review) }, 'bench');
  }
  project.db.close();
}

function run({ args, redirect }: Case): { status: number | null; stderr: string } {
  const stdout = redirect ? openSync(redirect, 'w') : 'ignore';
  const ended = spawnSync(process.execPath, [CLI, ...args], { stdio: ['ignore', stdout, 'pipe'], encoding: 'utf8' });
  if (typeof stdout === 'number') closeSync(stdout);
  return ended;
}

function tryAtEverySize(disk: string, each: Case): { failures: number; faults: string[] } {
  const resize = (kb: number): unknown => execFileSync('mount', ['-o', `remount,size=${kb}k`, disk]);
  function usedKb(): number {
    const { blocks, bfree, bsize } = statfsSync(disk);
    return ((blocks - bfree) * bsize) / 1024;
  }
  function reset(): number {
    resize(ROOMY_KB);
    for (const name of readdirSync(disk)) rmSync(join(disk, name), { recursive: true });
    // A tmpfs of size 0 has no limit.
    writeFileSync(join(disk, 'ballast'), 'x');
    each.prepare?.();
    return usedKb();
  }
  const before = reset();
  assert.equal(run(each).status, 0);
  const [neededKb, whole] = [usedKb() - before, each.result()];
  const tally = { failures: 0, faults: [] as string[] };
  for (let size = 0; size < SIZES; size++) {
    const freeKb = PAGE_KB * Math.floor((neededKb * size) / (SIZES - 1) / PAGE_KB);
    resize(reset() + freeKb);
    const { status, stderr } = run(each);
    resize(ROOMY_KB);
    const fault = (what: string): unknown => tally.faults.push(`${each.name} with ${freeKb} kB free: ${what}`);
    const isProjectCase = existsSync(join(disk, 'project', PROJECT_FILE));
    if (status !== 0) tally.failures++;
    if (status !== 0 && !/disk/i.test(stderr)) fault(`the message was: ${stderr}`);
    if (filesIn(disk).some((file) => /\.tmp$|unfinished|draft/.test(file))) fault('a draft was left');
    // `check` fails on any file that is not whole. A shell has emptied the file that it redirects to.
    if (isProjectCase) internode('check', join(disk, 'project'));
    else if (status !== 0 && !each.redirect && existsSync(join(disk, 'out')) && each.result() !== '')
      fault('a part was left');
    if (status !== 0 && run(each).status !== 0) fault('the second run failed');
    if (each.result() !== whole) fault(status === 0 ? 'exit 0 with a part' : 'the second run did not finish');
  }
  return tally;
}

/** Runs each command that writes on a real tmpfs, from no room at all to just enough. Mounting one needs root. */
export function fullDisk(): Promise<object> {
  return inScratch(async (folder) => {
    const [disk, source, card] = ['disk', 'source', 'card'].map((name) => join(folder, name));
    await writeSource(source, card, join(folder, 'plan.csv'));
    mkdirSync(disk);
    execFileSync('mount', ['-t', 'tmpfs', 'tmpfs', disk]);
    try {
      const results = casesOn(disk, source, card).map((each) => ({
        command: each.name,
        ...tryAtEverySize(disk, each),
      }));
      console.table(results.map(({ faults, ...rest }) => ({ ...rest, faults: faults.length })));
      const faults = results.flatMap((each) => each.faults);
      assert.deepEqual(faults, []);
      return {
        commands: results.length,
        runs: results.length * SIZES,
        failures: sum(results.map(({ failures }) => failures)),
        faults: faults.length,
      };
    } finally {
      execFileSync('umount', [disk]);
    }
  });
}
