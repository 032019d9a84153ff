import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { DEFAULT_MODEL_OPTIONS } from '#core/model/model-options';
import { findFiles } from '../../src/main/engine/files/find-files';
import { photoPath } from '../../src/main/engine/files/project-layout';
import { runJob } from '../../src/main/engine/jobs/run-job';
import { Database, MIGRATIONS } from '../../src/main/engine/store/database';
import { unfinishedJobs } from '../../src/main/engine/store/jobs';
import { photoRows } from '../../src/main/engine/store/photos';
import { Project } from '../../src/main/engine/store/project';
import { planImport } from '../../src/main/engine/use-cases/import/plan-import';
import { createService } from '../../src/main/engine/use-cases/window/service';
import { internode } from '../cli/internode';
import { labelsOf, STEMS } from '../plants';
import { scratchFolders } from '../scratch';

const scratch = scratchFolders();
const QUIET = { onStatus: () => undefined };

async function photosIn(folder, names, firstShade = 0) {
  mkdirSync(folder, { recursive: true });
  for (const [index, name] of names.entries()) {
    await sharp({ create: { width: 800, height: 600, channels: 3, background: { r: firstShade + index, g: 0, b: 0 } } })
      .png()
      .toFile(join(folder, name));
  }
  return folder;
}

const bringIn = async (project, ...paths) => runJob(project, planImport(project, await findFiles(paths), null), QUIET);

test('a newer, a damaged and a missing project are each named', () => {
  const [newer, damaged] = [scratch(), scratch()];
  new Database(join(newer, 'internode.sqlite'), [...MIGRATIONS, 'CREATE TABLE later (id)']).close();
  writeFileSync(join(damaged, 'internode.sqlite'), 'not a database, but long enough to have a header'.repeat(9));
  expect(() => Project.open(newer)).toThrow('projectTooNew');
  expect(() => Project.open(damaged)).toThrow(expect.objectContaining({ code: 'SQLITE_NOTADB' }));
  expect(() => Project.open(scratch())).toThrow('notAProject');
});

test('a database cannot point outside its project', () => {
  expect(() => photoPath('project', { hash: '../../secret', format: 'jpeg' })).toThrow('projectDamaged');
});

test('a plant is a name in a folder, and a reused card makes new plants', async () => {
  const [card, project] = [scratch(), Project.create(scratch())];
  await photosIn(join(card, 'east'), ['P1.png', 'P1.tif', 'P2.png']);
  await photosIn(join(card, 'west'), ['P1.png'], 10);
  await bringIn(project, card);
  await bringIn(project, await photosIn(join(card, 'west'), ['P1.png'], 20));
  const rows = photoRows(project.db);
  const plantIds = rows.map(({ plantId }) => plantId);
  expect(rows.map(({ name, plantId }) => [name, plantIds.indexOf(plantId)])).toEqual([
    ['east/P1.png', 0],
    ['east/P1.tif', 0],
    ['east/P2.png', 2],
    ['P1.png', 3],
    ['west/P1.png', 4],
  ]);
  project.db.close();
});

test('a stopped job is found again, and goes on where it stopped', async () => {
  const folder = scratch();
  let project = Project.create(folder);
  await bringIn(
    project,
    await photosIn(
      scratch(),
      Array.from({ length: 40 }, (_, index) => `${index}.png`),
    ),
  );
  const stop = new AbortController();
  const stopped = await runJob(
    project,
    await planPrediction(project, DEFAULT_MODEL_OPTIONS),
    { ...QUIET, onPhoto: () => stop.abort() },
    stop.signal,
  );
  expect(stopped).toMatchObject({ state: 'stopped', total: 40, device: 'cpu' });
  project.db.close();

  project = Project.open(folder);
  const [onPhoto, onStatus] = [vi.fn(), vi.fn()];
  expect(await runJob(project, unfinishedJobs(project.db)[0], { onStatus, onPhoto })).toMatchObject({
    state: 'finished',
    done: 40,
    failed: 0,
  });
  expect(onPhoto).toHaveBeenCalledTimes(40 - stopped.done);
  expect(onStatus).toHaveBeenLastCalledWith(expect.objectContaining({ done: 40 }));
  expect(unfinishedJobs(project.db)).toEqual([]);
  project.db.close();
});

test('another run keeps the first, and never touches reviewed work; the project survives a move and a lost cache', async () => {
  const [folder, moved] = [scratch(), join(scratch(), 'moved')];
  const project = Project.create(folder);
  await bringIn(project, await photosIn(scratch(), ['a.png']));
  await runJob(project, await planPrediction(project, DEFAULT_MODEL_OPTIONS), QUIET);
  const service = createService(() => undefined);
  await service.openProject({ folder, ifMissing: 'fail' });
  const [{ id }] = service.photos({ from: 0, size: 10 }).rows;
  service.edit([{ photoId: id, sheet: { put: labelsOf(STEMS), remove: [], choices: NO_CHOICES, accepted: true } }]);
  const before = service.photo(id);
  await runJob(project, await planPrediction(project, { ...DEFAULT_MODEL_OPTIONS, minScore: 0.9 }), QUIET);
  expect(project.db.all('SELECT 1 FROM predictions')).toHaveLength(2);
  project.db.close();
  await service.closeProject();

  renameSync(folder, moved);
  rmSync(join(moved, 'cache'), { recursive: true });
  await service.openProject({ folder: moved, ifMissing: 'fail' });
  expect(service.photo(id)).toMatchObject({
    status: 'accepted',
    review: before.review,
    summary: { plant: { heightPx: 500, nodes: 11, branches: 2 } },
  });
  expect(service.photo(id).runId).not.toBe(before.runId);
  expect(existsSync(await service.pictureFile({ photoId: id, size: 'thumbnail' }))).toBe(true);
  await service.closeProject();
});

test('a project is not made among other files', async () => {
  const folder = await photosIn(scratch(), ['a.png']);
  expect(() => Project.create(folder)).toThrow('folderNotEmpty');
  expect(readdirSync(folder)).toEqual(['a.png']);
});

test('a project that is closed while it measures tells nothing of its photos to the next', async () => {
  const events = [];
  const service = createService((event) => events.push(event));
  const names = Array.from({ length: 30 }, (_, index) => `${index}.png`);
  await service.importPaths({ paths: [await photosIn(scratch(), names)], newProject: scratch() });
  await vi.waitFor(() => expect(events.some(({ kind }) => kind === 'photos')).toBe(true), 30_000);
  const card = await photosIn(scratch(), ['next.png'], 100);
  events.length = 0;
  await Promise.all([service.closeProject(), service.importPaths({ paths: [card], newProject: scratch() })]);
  await vi.waitFor(() => expect(events.at(-1).jobs).toMatchObject([{ state: 'finished', done: 1 }]), 30_000);
  expect(new Set(events.flatMap(({ rows = [] }) => rows.map(({ name }) => name)))).toEqual(new Set(['next.png']));
  await service.closeProject();
});

test('photos dropped with their results, and no project open, make a project of that task that shows those results', async () => {
  const card = await photosIn(scratch(), ['a.png']);
  internode('measure', card, '--task', 'tassel', '--min-score', '0.77', '--out', join(card, 'results.json'));
  const service = createService(() => undefined);
  await service.importPaths({ paths: [card], newProject: scratch() });
  expect([service.project().settings.task, await service.runs()]).toMatchObject([
    'tassel',
    [{ name: expect.stringContaining('0.77'), shown: 1 }],
  ]);
  await service.closeProject();
});
