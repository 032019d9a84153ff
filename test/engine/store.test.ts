import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { DEFAULT_MODEL_OPTIONS } from '#core/model/model-options';
import { photoPath } from '../../src/main/engine/files/project-layout';
import { Database, MIGRATIONS } from '../../src/main/engine/store/database';
import { unfinishedJobs } from '../../src/main/engine/store/jobs';
import { photoRows } from '../../src/main/engine/store/photos';
import { Project } from '../../src/main/engine/store/project';
import { runRows } from '../../src/main/engine/store/runs';
import { predict } from '../../src/main/engine/use-cases/predict';
import { projectReport } from '../../src/main/engine/use-cases/reports/project-report';
import { createService } from '../../src/main/engine/use-cases/window/service';
import { internode } from '../support/internode';
import { STEMS, treeOf } from '../support/plants';
import { accepting, contextOf, importInto } from '../support/projects';
import { scratchFolders } from '../support/scratch';

const scratch = scratchFolders();

async function photosIn(folder, names, firstShade = 0) {
  mkdirSync(folder, { recursive: true });
  for (const [index, name] of names.entries()) {
    await sharp({ create: { width: 800, height: 600, channels: 3, background: { r: firstShade + index, g: 0, b: 0 } } })
      .png()
      .toFile(join(folder, name));
  }
  return folder;
}

const bringIn = (context, ...paths) => importInto(context, paths);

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
  const [card, project] = [scratch(), contextOf(scratch())];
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
  const [onPhoto, onStatus] = [vi.fn(), vi.fn()];
  let project = contextOf(folder, { onStatus, onPhoto });
  await bringIn(
    project,
    await photosIn(
      scratch(),
      Array.from({ length: 40 }, (_, index) => `${index}.png`),
    ),
  );
  onPhoto.mockImplementation(() => void project.interrupt());
  await predict(project, DEFAULT_MODEL_OPTIONS);
  await project.jobs.whenIdle();
  const stopped = project.jobs.statuses.at(-1);
  expect(stopped).toMatchObject({ state: 'stopped', total: 40, device: 'cpu' });
  await project.close();

  onPhoto.mockReset();
  project = contextOf(folder, { onStatus, onPhoto });
  project.jobs.resume(stopped.id);
  await project.jobs.whenIdle();
  expect(project.jobs.statuses.at(-1)).toMatchObject({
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
  const project = contextOf(folder);
  await bringIn(project, await photosIn(scratch(), ['a.png']));
  await predict(project, DEFAULT_MODEL_OPTIONS).then(project.jobs.whenIdle);
  const service = createService(() => undefined);
  await service.openProject({ folder, ifMissing: 'fail' });
  const [{ id }] = service.photos({ from: 0, size: 10 }).rows;
  service.edit([accepting(id, treeOf(STEMS))]);
  const before = service.photo(id);
  await predict(project, { ...DEFAULT_MODEL_OPTIONS, minScore: 0.9 }).then(project.jobs.whenIdle);
  expect(project.db.all('SELECT 1 FROM predictions')).toHaveLength(2);
  project.db.close();
  await service.closeProject();

  renameSync(folder, moved);
  rmSync(join(moved, 'cache'), { recursive: true });
  await service.openProject({ folder: moved, ifMissing: 'fail' });
  expect(service.photo(id)).toMatchObject({
    status: 'accepted',
    review: before.review,
    values: { plants: [{ heightPx: 500, nodes: 11, stems: 3 }] },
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
  await vi.waitFor(() => expect(service.runs()).toHaveLength(1), 30_000);
  expect([service.project().settings.task, await service.runs()]).toMatchObject([
    'tassel',
    [{ name: expect.stringContaining('0.77'), shown: 1 }],
  ]);
  await service.closeProject();
});

test('a task belongs to its photo: each is measured by its own model, and has its own traits', async () => {
  const context = contextOf(scratch());
  await importInto(context, [await photosIn(scratch(), ['plant.png'])]);
  await importInto(context, [await photosIn(scratch(), ['tassels.png'], 50)], { task: 'tassel' });
  await predict(context, DEFAULT_MODEL_OPTIONS).then(context.jobs.whenIdle);
  expect(runRows(context.db)).toMatchObject([
    { name: '1. soybean.onnx', photos: 1 },
    { name: '2. tassel.onnx', photos: 1 },
  ]);
  expect(projectReport(context.project, 'model').json.photos).toMatchObject([
    { flags: ['noPlant', 'noDisc'], plants: [] },
    { flags: expect.arrayContaining(['unfamiliar']), plants: [{ traits: { tassels: 0 } }] },
  ]);
  await context.close();
});
