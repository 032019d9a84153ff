// Kills the engine, the app and the command line at random moments, and checks the project after each.
import assert from 'node:assert/strict';
import { fork, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createBirpc } from 'birpc';
import sharp from 'sharp';
import { reviewDelta } from '#core/annotation/edits';
import type { Bridge, CallName } from '#core/api/calls';
import { valueOf } from '#core/problem';
import { Random } from '#core/random';
import type { EngineSide, ShellSide } from '../src/main/engine';
import { builtProgram } from '../src/main/engine/files/installation';
import { photoPath, type StoredFile } from '../src/main/engine/files/project-layout';
import { sha256 } from '../src/main/engine/files/sha256';
import { reviewOf } from '../src/main/engine/store/annotated-photo';
import { storedFiles } from '../src/main/engine/store/photos';
import { Project } from '../src/main/engine/store/project';
import { drawBenchPhoto } from '../src/main/engine/synthetic/bench-photo';
import type { Service } from '../src/main/engine/use-cases/window/service';
import { CLI, inScratch, internode } from '../test/support/command-line';

export const VICTIMS = ['engine', 'import', 'engine', 'predict', 'engine', 'export', 'app'] as const;
type Victim = (typeof VICTIMS)[number];
const PHOTOS_EACH = 4;
/** The project is finished, checked and begun anew after this many kills. */
const KILLS_EACH = 14;

type Call = <Name extends keyof Service>(
  name: Name,
  argument?: Parameters<Service[Name]>[0],
) => Promise<Awaited<ReturnType<Service[Name]>>>;

interface Running {
  call: Call;
  add: (card: string) => Promise<unknown>;
  kill: () => Promise<unknown>;
}

async function startEngine(folder: string): Promise<Running> {
  const child = fork(builtProgram('engine'), { execArgv: [] });
  const rpc = createBirpc<EngineSide, ShellSide>(
    { emit: () => undefined },
    {
      post: (message: object) => child.send(message, () => undefined),
      on: (receive) => child.on('message', receive),
      timeout: -1,
    },
  );
  const exit = once(child, 'exit').then(() => rpc.$close());
  const call: Call = async (name, argument) => valueOf(await rpc.perform(name, argument)) as never;
  await call('openProject', { folder, ifMissing: 'create' });
  return { call, add: (card) => call('importPaths', { paths: [card] }), kill: () => (child.kill('SIGKILL'), exit) };
}

async function startApp(folder: string, home: string): Promise<Running> {
  const { drop, launch } = await import('../test/support/app');
  const app = await launch(home);
  await drop(app, folder);
  await app.page.getByRole('navigation').first().waitFor();
  const inPage = ([name, argument]: [string, unknown]) =>
    (window as unknown as { internode: Bridge<File> }).internode.call(name as CallName, argument);
  const main = app.electron.process();
  return {
    call: async (name, argument) =>
      valueOf(await app.page.evaluate(inPage, [name, argument] as [string, unknown])) as never,
    add: (card) => drop(app, card),
    kill: () => (main.kill('SIGKILL'), once(main, 'exit')),
  };
}

/** One project's life, with what it has promised so far. */
class Ordeal {
  readonly labels: string[] = [];
  private readonly folder: string;
  private photos = 0;
  private turns = 0;

  constructor(
    private readonly scratch: string,
    private readonly jpeg: Buffer,
    private readonly random: Random,
  ) {
    this.folder = join(scratch, 'project');
    internode('import', this.folder, this.newCard(), '--disc-cm', '5');
  }

  /** Bytes after a JPEG's end change nothing but its hash. */
  private newCard(): string {
    const card = join(this.scratch, 'cards', String(this.photos));
    mkdirSync(card, { recursive: true });
    for (let count = 0; count < PHOTOS_EACH; count++)
      writeFileSync(join(card, `${++this.photos}.jpg`), Buffer.concat([this.jpeg, Buffer.from(String(this.photos))]));
    return card;
  }

  private async work({ call, add }: Running, isKilled: () => boolean, onEdit: () => void): Promise<void> {
    for (const { id } of await call('jobs')) await call('resumeJob', id);
    await add(this.newCard());
    while (!isKilled()) {
      const { rows } = await call('photos', { from: 0, size: 1000 });
      const box = { id: randomUUID(), label: 'pod', cx: 50, cy: 50, w: 9, h: 4, angleDeg: 0 };
      const review = reviewDelta(null, { nodes: [], boxes: [box], accepted: true });
      await call('edit', [{ photoId: this.random.pick(rows).id, review }]);
      this.labels.push(box.id);
      onEdit();
      await sleep(15);
    }
  }

  private async killWhileWorking(running: Running): Promise<boolean> {
    let isKilled = false;
    let onEdit = (): void => undefined;
    // Every other kill waits for an edit, so that a slow machine has some to lose too.
    const start = this.turns++ % 2 === 0 ? new Promise<void>((resolve) => (onEdit = resolve)) : Promise.resolve();
    const killing = start
      .then(() => sleep(this.random.between(0, 1200)))
      .then(() => ((isKilled = true), running.kill()));
    const working = this.work(running, () => isKilled, onEdit).catch((error: unknown) =>
      assert.ok(isKilled, error as Error),
    );
    await Promise.all([killing, working]);
    return true;
  }

  /** False if the command had ended first. */
  private async killCommand(...args: string[]): Promise<boolean> {
    const child = spawn(process.execPath, [CLI, ...args], { stdio: 'ignore' });
    const exit = once(child, 'exit');
    await Promise.race([exit, sleep(this.random.between(300, 1000))]);
    child.kill('SIGKILL');
    return (await exit)[1] === 'SIGKILL';
  }

  async kill(victim: Victim): Promise<boolean> {
    const { folder, scratch } = this;
    if (victim === 'engine') return this.killWhileWorking(await startEngine(folder));
    if (victim === 'app') return this.killWhileWorking(await startApp(folder, join(scratch, 'home')));
    if (victim === 'import') return this.killCommand('import', folder, this.newCard());
    if (victim === 'predict')
      return this.killCommand('predict', folder, '--min-score', String(this.random.between(0.3, 0.4)));
    const out = join(scratch, 'export');
    rmSync(out, { recursive: true, force: true });
    const wasKilled = await this.killCommand('export', folder, '--format', 'voc', '--unreviewed', '--out', out);
    if (existsSync(out)) assert.ok(readdirSync(out).includes('manifest.json'), 'an export is there in part');
    return wasKilled;
  }

  check(): void {
    const { db } = Project.open(this.folder);
    assert.deepEqual(db.all('PRAGMA integrity_check'), [{ integrity_check: 'ok' }]);
    assert.deepEqual(db.all('PRAGMA foreign_key_check'), []);
    const stored = new Set(storedFiles(db).flatMap((photo) => reviewOf(db, photo.id)?.boxes.map(({ id }) => id) ?? []));
    assert.deepEqual(
      this.labels.filter((id) => !stored.has(id)),
      [],
      'acknowledged edits are lost',
    );
    for (const file of db.all<StoredFile>('SELECT hash, format FROM photos'))
      assert.equal(sha256(readFileSync(photoPath(this.folder, file))), file.hash);
    db.close();
  }

  /** Every job that was cut short runs to its end, with no failure, and the same commands complete the project. */
  async finish(): Promise<void> {
    const { call, kill } = await startEngine(this.folder);
    for (const { id } of await call('jobs')) await call('resumeJob', id);
    while ((await call('jobs')).some(({ state }) => state === 'running' || state === 'queued')) await sleep(100);
    const unfinished = (await call('jobs')).filter(({ state, failed }) => state !== 'finished' || failed > 0);
    await kill();
    assert.deepEqual(unfinished, []);
    internode('import', this.folder, join(this.scratch, 'cards'));
    internode('predict', this.folder);
    const { photos } = JSON.parse(internode('report', this.folder, 'photos')) as { photos: { plants: unknown[] }[] };
    assert.equal(photos.filter(({ plants }) => plants.length > 0).length, this.photos);
  }
}

export async function killAtRandom(kills: number, victims: readonly Victim[]): Promise<Record<string, number>> {
  const random = new Random(1);
  const jpeg = await sharp((await drawBenchPhoto(900_001)).jpeg)
    .resize(1100)
    .toBuffer();
  const counts: Record<string, number> = { acknowledgedEdits: 0 };
  for (let done = 0, tries = 0; done < kills;)
    await inScratch(async (scratch) => {
      const ordeal = new Ordeal(scratch, jpeg, random);
      for (const end = Math.min(kills, done + KILLS_EACH); done < end;) {
        const victim = victims[tries++ % victims.length];
        if (await ordeal.kill(victim)) [done, counts[victim]] = [done + 1, (counts[victim] ?? 0) + 1];
        ordeal.check();
      }
      await ordeal.finish();
      counts.acknowledgedEdits += ordeal.labels.length;
    });
  return counts;
}

export async function crashes({ kills }: { kills: number }): Promise<object> {
  const counts = await killAtRandom(kills, VICTIMS);
  console.log('Kills of each, after all of which the project was sound and had every acknowledged edit');
  console.table(counts);
  return counts;
}
